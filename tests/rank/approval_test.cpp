#include <gmock/gmock.h>

#include <map>
#include <random>

#include "input/headings.h"
#include "plaudit/explain.h"
#include "plaudit/rank.h"
#include "rank/entity_labels.h"
#include "rank/foreign_reviews.h"
#include "select/rating.h"

namespace plaudit {
namespace {

const std::vector<std::string> kSentences = {"The staff were wonderful. ",
                                             "The room was filthy. ",
                                             "Das Frühstück war sehr lecker. ",
                                             "房间很脏。",
                                             "We came on 3 May. ",
                                             ""};

TEST(ReadersRanking, AddsUpWhatEachTextGetsAlone) {
  const Scorer reader = Scorer::reader();
  std::mt19937 random(5);
  std::vector<Review> reviews(300);
  std::map<std::string, Tally> expected;
  for (Review& review : reviews) {
    review.id = std::to_string(random() % (1 + random() % 60));
    for (std::size_t left = random() % 3; left > 0; --left) {
      review.text += kSentences[random() % kSentences.size()];
    }
    const Tally own = reader.score(review.text);
    if (own.reviews == 0) continue;
    expected[review.id].total.millionths += own.total.millionths;
    ++expected[review.id].reviews;
  }
  const Reviews source = Reviews::from_memory(reviews);
  const Ranking ranking = rank(source, reader, {}, {.threads = 3});
  std::map<std::string, Tally> ranked;
  for (const RankedEntity& entity : ranking.entities) ranked[entity.id] = entity.tally;
  EXPECT_EQ(ranked, expected);
  EXPECT_EQ(tally(source, reader).size(), expected.size());
  EXPECT_EQ(ranking, rank(source, reader, {.by = RankBy::kFair}, {.threads = 1}));
  EXPECT_EQ(explain(source, reader, "0").tally, expected.at("0"));
}

TEST(ReadersRanking, IsNotRaisedByLength) {
  const std::string once = kSentences[0] + kSentences[1] + kSentences[2];
  EXPECT_EQ(Scorer::reader().score(once), Scorer::reader().score(once + once + once));
}

TEST(ForeignReviews, AreOnlyThoseClearlyInAnotherLanguage) {
  ForeignReviews foreign;
  const auto is_foreign = [&](std::string_view text) { return foreign.includes({&text, 1}); };
  for (const char* text : {"Das Bad war wunderbar", "房间很干净", "Отличный отель",
                           "Chambre très propre, personnel aimable"}) {
    EXPECT_TRUE(is_foreign(text)) << text;
  }
  for (const char* text : {"", "ok", "Bad", "Super hotel", "Great pasta carbonara", "👍", "5/5",
                           "The crème brûlée and the rösti were good"}) {
    EXPECT_FALSE(is_foreign(text)) << text;
  }
}

TEST(Headings, GoByTheColumnsName) {
  for (const char* name :
       {"Pros", "Positive_Review", "review.liked", "Vorteile", "What did you like?"}) {
    EXPECT_EQ(heading_of(name), ColumnHeading::kPros) << name;
  }
  for (const char* name : {"cons", "Negative_Review", "disliked", "review_cons_text", "Минусы"}) {
    EXPECT_EQ(heading_of(name), ColumnHeading::kCons) << name;
  }
  for (const char* name : {"", "review", "content", "comments", "text", "product"}) {
    EXPECT_EQ(heading_of(name), ColumnHeading::kNone) << name;
  }
}

TEST(Ratings, AreReadAsSitesWriteThem) {
  for (const char* cell :
       {"4.5", "4,5", "4.5/5", "4.5 / 5", "4.5 out of 5 stars", "4.5 stars", "４．５"}) {
    EXPECT_EQ(parse_rating(cell), Points{4'500'000}) << cell;
  }
  for (const char* cell : {"", "good", "4/5/2020", "4 nights", "1000000"}) {
    EXPECT_EQ(parse_rating(cell), std::nullopt) << cell;
  }
}

TEST(EntityLabels, DoNotDependOnTheOrder) {
  EntityLabels one;
  EntityLabels other;
  one.add("1", "Birch");
  other.add("1", "Alder");
  other.add("1", "");
  EntityLabels reversed = other;
  reversed.add_names(one);
  one.add_names(other);
  EXPECT_EQ(one.name_of("1"), "Alder");
  EXPECT_EQ(reversed.name_of("1"), "Alder");
  EXPECT_EQ(one.name_of("2"), "");
}

}  // namespace
}  // namespace plaudit
