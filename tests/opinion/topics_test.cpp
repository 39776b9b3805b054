#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <random>

#include "opinion/made_up.h"
#include "opinion/search.h"
#include "plaudit/error.h"
#include "support/files.h"
#include "support/random_text.h"

namespace plaudit {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::opinions;

std::vector<std::string> outline(const std::vector<testing::Copies>& reviews,
                                 const TopicOptions& options = {},
                                 const Scorer& scorer = opinions()) {
  std::vector<std::string> lines;
  for (const Topic& topic :
       topics(Reviews::from_memory(testing::repeated(reviews)), scorer, options)) {
    lines.push_back(
        fmt::format("{}{} {}", topic.side == Side::kPraise ? '+' : '-', topic.name, topic.reviews));
  }
  return lines;
}

TEST(Topics, AReviewTakesOneSideOnEachThing) {
  EXPECT_THAT(
      outline({{"A", 3,
                "Great breakfast, but the room was filthy and the room was awful. We had coffee."},
               {"A", 2, "The subway is very convenient. The breakfast was terrible."},
               {"B", 2, "The metro is great."}}),
      ElementsAre("+metro 4", "+breakfast 3", "-cleanliness 3", "-room 3", "-breakfast 2"));
}

TEST(Topics, AreDiscoveredWithTheirPluralsAndCompounds) {
  EXPECT_THAT(outline({{"A", 3, "We booked it quickly. The zorb was wonderful."},
                       {"A", 2, "Lovely zorbs, and a great time."},
                       {"A", 4, "The ice machine was broken."}}),
              ElementsAre("+zorb 5", "-ice machine 4"));
}

TEST(Topics, WhatSetsAnEntityApartComesFirst) {
  const std::vector<testing::Copies> reviews = {{"A", 30, "The staff were rude."},
                                                {"A", 10, "The elevator was broken."},
                                                {"B", 80, "The staff were rude."}};
  EXPECT_THAT(outline(reviews, {.entity = " A "}), ElementsAre("-elevator 10", "-staff 30"));
  const Topic staff =
      topics(Reviews::from_memory(testing::repeated(reviews)), opinions(), {.entity = "A"}).at(1);
  EXPECT_EQ(staff.share, 0.75);
  EXPECT_EQ(staff.others_share, 1);
  EXPECT_THAT(staff.quotation, ::testing::FieldsAre(1, 0, 4, 9, "The ", "staff", " were rude."));
  EXPECT_THAT([&] { outline(reviews, {.entity = "a"}); },
              ::testing::ThrowsMessage<Error>(HasSubstr("nearest ids")));
}

TEST(Topics, ATableReplacesTheBuiltInOne) {
  const testing::TempDir folder;
  const std::vector<testing::Copies> reviews = {
      {"A", 3, "The trams are great."}, {"A", 2, "Great subway."}, {"A", 2, "The metro is great."}};
  for (const char* table : {"term,topic\ntram,Transport\nsub*,Transport\n",
                            "Topic;Term\r\nTransport;tram\r\nTransport;subway\r\n"}) {
    EXPECT_THAT(outline(reviews, {.topics_path = folder.write("topics.csv", table)}),
                ElementsAre("+Transport 5", "+metro 2"));
  }
  EXPECT_THROW(outline(reviews, {.topics_path = folder.write("topics.csv", "tram\nsubway\n")}),
               Error);
}

TEST(Topics, NeedNoEnglish) {
  const Scorer french(Lexicon()
                          .add_words("propre délicieux", Points::whole(1))
                          .add_words("bruyante sale", Points::whole(-1)));
  EXPECT_THAT(outline({{"A", 5, "La chambre est propre. Nous aimons la chambre."},
                       {"A", 3, "La rue est bruyante. Nous longeons la rue."}},
                      {}, french),
              ElementsAre("+chambre 5", "-rue 3"));
}

std::vector<Review> random_opinions(std::mt19937& random) {
  constexpr std::string_view kParts[] = {
      "The room was ", "the zorb is ", "great ", "not ", "dirty ", "and ",   "but ", ". ", ", ",
      "metro ",        "no bed bugs ", "awful ", "<br>", "Café ",  "staff ", "pool "};
  std::vector<Review> reviews(600);
  for (Review& review : reviews) {
    review = {std::to_string(random() % 7), testing::random_text(random, kParts, 30)};
  }
  return reviews;
}

TEST(Opinions, AreTheSameForAnySplitOfTheInput) {
  std::mt19937 random(1);
  const std::vector<Review> all = random_opinions(random);
  const Reviews reviews = Reviews::from_memory(all);
  const char* const wishes = "clean room, zorb, no bed bugs";
  std::vector<Topic> expected = topics(reviews, opinions(), {.entity = "3"}, {.threads = 1});
  const SearchResult found = search(reviews, opinions(), wishes, {}, {.threads = 1});
  ASSERT_GT(expected.size(), 6);

  setenv("PLAUDIT_CHUNK_BYTES", "300", 1);
  EXPECT_EQ(topics(reviews, opinions(), {.entity = "3"}, {.threads = 4}), expected);
  EXPECT_EQ(search(reviews, opinions(), wishes, {}, {.threads = 4}), found);
  unsetenv("PLAUDIT_CHUNK_BYTES");

  RemoteCorpus machines([&](const std::string& question) {
    auto end = all.end();
    return RemoteCorpus::merge_answers(question, [&]() -> std::string {
      if (end == all.begin()) return {};
      end -= 200;
      return RemoteCorpus::answer(question, Reviews::from_memory({end, end + 200}), opinions(), {});
    });
  });
  std::vector<Topic> remote = topics(machines, opinions(), {.entity = "3"}, {});
  for (auto* some : {&remote, &expected}) {
    for (Topic& topic : *some) {
      topic.quotation.row = topic.quotation.begin = topic.quotation.end = 0;
    }
  }
  EXPECT_EQ(remote, expected);
}

TEST(Sample, IsTheLowestHashesThatFitInAnyOrder) {
  std::mt19937 random(2);
  for (int round = 0; round < 100; ++round) {
    std::vector<std::uint64_t> hashes(200);
    for (std::uint64_t& hash : hashes) hash = random() % 150;
    const auto offer = [](std::uint64_t hash, TextSample& sample) {
      sample.offer(hash, std::string(hash * 7 % 90, 'x'), 1);
    };
    std::array<TextSample, 2> halves{TextSample{2000}, TextSample{2000}};
    for (const std::uint64_t hash : hashes) offer(hash, halves.at(random() % 2));
    halves[0].merge(halves[1]);

    std::ranges::sort(hashes);
    TextSample in_order{2000};
    for (const std::uint64_t hash : hashes) offer(hash, in_order);
    ASSERT_TRUE(
        std::ranges::equal(halves[0].by_hash, in_order.by_hash, [](const auto& a, const auto& b) {
          return a.first == b.first && a.second.copies == b.second.copies;
        }));
  }
}

}  // namespace
}  // namespace plaudit
