#include <fmt/format.h>
#include <gmock/gmock.h>

#include <future>

#include "index/memory_folder.h"
#include "index/samples.h"
#include "plaudit/error.h"
#include "support/files.h"

namespace plaudit::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Scorer random_scorer(std::mt19937& random) {
  const std::vector<std::string> categories = {"", "room", "staff"};
  const std::vector<std::string> rarer = {"w", "w1", "w12", "w998", "absent", "a", "zzz", "goo"};
  const unsigned most_words = 1 + random() % 3;
  const bool has_categories = random() % 2 == 0;
  std::vector<Lexicon::Entry> entries(1 + random() % (random() % 4 == 0 ? 60 : 6));
  for (Lexicon::Entry& entry : entries) {
    for (unsigned words = 1 + random() % most_words; words > 0; --words) {
      entry.term += " " + pick(random() % 5 == 0 ? rarer : kSampleWords, random);
    }
    if (random() % 5 == 0) entry.term += "*";
    entry.weight = {static_cast<std::int64_t>(random() % 9) * 250'001 - 1'000'004};
    if (has_categories) entry.category = pick(categories, random);
  }
  ScorerOptions options{.negation = random() % 2 == 0};
  if (random() % 3 == 0) options.negators = {pick(kSampleWords, random), "n't", "very"};
  return Scorer(Lexicon().add(entries), options);
}

RankOptions random_options(const Scorer& scorer, std::mt19937& random) {
  RankOptions options{.by = static_cast<RankBy>(random() % 4)};
  if (random() % 4 == 0) options.top = random() % 30;
  if (random() % 4 == 0) options.min_reviews = random() % 12;
  if (random() % 4 == 0) options.prior = Points::whole(random() % 50);
  if (random() % 2 == 0 && !scorer.categories().empty()) {
    options.category = pick(scorer.categories(), random);
  }
  return options;
}

TEST(IndexQuery, EqualsAScanForRandomLexiconsAndOptions) {
  std::mt19937 random(1);
  const TempDir dir;
  const auto folder = index::disk_folder(dir.path());
  for (int round = 0; round < 7; ++round) {
    const unsigned entities = round % 2 == 0 ? 20 : 500;
    const std::size_t memory_bytes = round % 3 == 0 ? 50'000 : 4 << 20;
    std::vector<Review> all = random_reviews(500, random, entities);
    write(*folder, kBuild, all, memory_bytes, {.keeps_text = round % 5 != 1});
    for (int day = 0; day < round % 4; ++day) {
      const std::vector<Review> more = random_reviews(1 + random() % 200, random, entities);
      write(*folder, kAdd, more, memory_bytes);
      all = joined(all, more);
    }
    const Index index(dir.path());
    index.check();
    const Reviews reviews = Reviews::from_memory(all);
    for (int query = 0; query < 60; ++query) {
      const Scorer scorer = random_scorer(random);
      const RankOptions options = random_options(scorer, random);
      ASSERT_EQ(index.rank(scorer, options, {.threads = 1U + query % 3}),
                rank(reviews, scorer, options, kOneThread))
          << "round " << round << ", query " << query;
      if (query % 4 != 0) continue;
      const Selection some{.where = {fmt::format("id>{}", random() % entities)}};
      ASSERT_EQ(rank(select_reviews(index.reviews(), some), scorer, options),
                rank(select_reviews(reviews, some), scorer, options, kOneThread))
          << "round " << round << ", query " << query;
    }
  }
}

TEST(IndexQuery, EqualsAScanUnderEnglishNegation) {
  const std::vector<std::string> words = {"good",  "bad",  "clean", "no",     "not",   "wasn't",
                                          "could", "have", "been",  "better", "there", "is",
                                          "wish",  "or",   "very",  "work",   "doubt", "lack",
                                          "of",    "x",    "pool",  ",",      "-"};
  std::mt19937 random(6);
  std::vector<Review> reviews(3000);
  for (Review& review : reviews) {
    review.id = std::to_string(random() % 300);
    for (std::size_t count = random() % 25; count > 0; --count) {
      review.text += pick(words, random) + " ";
    }
  }
  const TempDir dir;
  const Index index = Index::build(dir.path(), Reviews::from_memory(reviews));
  for (const std::string name : {"hotels", "opinions"}) {
    Lexicon lexicon = Lexicon().add_file(name);
    for (const std::string_view own : {"", "pool good have no* \"of x\""}) {
      const Scorer scorer(lexicon.add_words(own, Lexicon::kMention), {.negation = !own.empty()});
      EXPECT_EQ(index.rank(scorer), rank(Reviews::from_memory(reviews), scorer)) << name << own;
    }
  }
  const Scorer about = thorough_scorer().about({"pool"});
  EXPECT_EQ(index.rank(about), rank(Reviews::from_memory(reviews), about));
}

TEST(IndexQuery, EqualsAScanAcrossBlocksWithRareWordsAndEndlessClauses) {
  std::mt19937 random(2);
  std::vector<Review> reviews = random_reviews(6000, random);
  Review& endless = reviews.emplace_back(Review{"endless"});
  for (int word = 0; word < 40000; ++word) {
    endless.text += fmt::format("w{} {} ", word, pick(kSampleWords, random));
  }
  reviews.push_back({"long", std::string(70000, 'w') + " " + std::string(70001, 'w')});
  const TempDir dir;
  const Index index = Index::build(dir.path(), Reviews::from_memory(reviews));
  index.check();
  EXPECT_EQ(index.rank(thorough_scorer()), thorough_ranking(reviews));
  EXPECT_EQ(rows_of(index.reviews()), rows_of(Reviews::from_memory(reviews)));
  const Scorer rare(Lexicon().add_words("\"w39999 *\" \"not w3*\" w25000 www*", Lexicon::kMention));
  EXPECT_EQ(index.rank(rare), rank(Reviews::from_memory(reviews), rare));
}

TEST(IndexQuery, EqualsAScanWithManyCategoriesAndMoreWordsThanOneChunk) {
  std::mt19937 random(7);
  const std::vector<Review> reviews = random_reviews(25'000, random, 300);
  std::vector<Lexicon::Entry> entries = {{"very good", Points::whole(2), "c3"}};
  for (int word = 0; word < 999; ++word) {
    entries.push_back({fmt::format("w{}", word), Points{word}, fmt::format("c{}", word % 120)});
  }
  const Scorer scorer(Lexicon().add(entries), {.negation = true});
  const TempDir dir;
  const Index index = Index::build(dir.path(), Reviews::from_memory(reviews), {}, kOneThread);
  index.check();
  EXPECT_GT(index.summary().words, 1 << 18);
  EXPECT_EQ(index.rank(scorer, {.category = "c7"}, {.threads = 2}),
            rank(Reviews::from_memory(reviews), scorer, {.category = "c7"}));
}

/// Known topics, phrases that hide them, and things that each entity has to itself.
std::vector<Review> opinionated_reviews(std::size_t count, std::mt19937& random) {
  const std::vector<std::string> things = {
      "room",     "room service", "breakfast",    "breakfast room", "bed",
      "bed bugs", "pool",         "rooftop pool", "front desk",     "desk",
      "metro",    "noise",        "kids",         "ice machine",    "machine"};
  const std::vector<std::string> forms = {"The {} was great. ", "Awful {}, ",
                                          "no {} at all. ",     "We saw the {} and ",
                                          "lovely {}! ",        "The {} is not good. "};
  std::vector<Review> reviews(count);
  for (Review& review : reviews) {
    review.id = std::to_string(random() % 12);
    for (std::size_t sentences = random() % 4; sentences > 0; --sentences) {
      const std::string thing = random() % 40 == 0   ? "gadget" + review.id
                                : random() % 40 == 0 ? "blue widget" + review.id
                                                     : pick(things, random);
      review.text += fmt::format(fmt::runtime(pick(forms, random)), thing);
    }
    if (random() % 8 == 0) review.text = multilingual_sentence(random, random());
  }
  return reviews;
}

TEST(IndexOpinions, StoredStancesGiveTheSearchOfAScan) {
  const std::vector<std::string> wishes = {
      "nice room", "breakfast", "room service", "no bed bugs", "rooftop pool", "pool",      "quiet",
      "no kids",   "desk",      "gadget3",      "ice machine", "the",          "unheard of"};
  std::mt19937 random(8);
  const std::vector<Review> all = opinionated_reviews(1500, random);
  MemoryFolder folder;
  const Reviews index = index::index_reviews(write(folder, kBuild, all, 200'000));
  const Scorer opinions = Scorer::reader();
  for (int round = 0; round < 16; ++round) {
    std::string text;
    for (unsigned count = 1 + random() % 4; count > 0; --count) text += pick(wishes, random) + ", ";
    Selection some;
    if (round % 3 == 0) some.where = {"id!=1|5"};
    const Scorer& scorer = round % 10 == 9 ? thorough_scorer() : opinions;
    ASSERT_EQ(search(select_reviews(index, some), scorer, text, {.top = 4}, kOneThread),
              search(select_reviews(Reviews::from_memory(all), some), scorer, text, {.top = 4}))
        << text;
  }
}

TEST(IndexOpinions, ASearchOfKnownTopicsReadsNoText) {
  std::mt19937 random(9);
  MemoryFolder::Files files;
  const std::vector<Review> all = opinionated_reviews(300, random);
  {
    MemoryFolder folder;
    write(folder, kBuild, all);
    files = folder.files();
  }
  files.at(index::segment_name(1))[0] ^= 1;  // In the first block of the stream.
  const MemoryFolder folder(files);
  const Reviews index = index::index_reviews(std::make_shared<IndexReader>(folder));
  const Scorer opinions = Scorer::reader();
  const auto find = [&](const Reviews& reviews, bool quotations) {
    return search(reviews, opinions, "breakfast, no bed bugs", {.quotations = quotations},
                  kOneThread);
  };
  EXPECT_EQ(find(index, false), find(Reviews::from_memory(all), false));
  EXPECT_THROW(find(index, true), Error);
}

TEST(IndexOpinions, WhatAnOpenIndexRemembersGivesTheAnswersOfAScan) {
  std::mt19937 random(10);
  const std::vector<Review> all = opinionated_reviews(1500, random);
  MemoryFolder folder;
  const Reviews index = index::index_reviews(write(folder, kBuild, all, 200'000));
  const Scorer reader = Scorer::reader();
  for (int round = 0; round < 30; ++round) {
    Selection some;
    if (round % 3 == 0) some.where = {"id!=11"};
    const Reviews stored = select_reviews(index, some);
    const Reviews plain = select_reviews(Reviews::from_memory(all), some);
    const std::string id = std::to_string(random() % 11);

    // Small samples, so that the table of topics differs from one entity to the next.
    const SamplePlan plan{{id}, 200 + random() % 9000, 200 + random() % 3000};
    const ReviewSample sample = draw_sample(stored, plan, Scorer::reader(), kOneThread);
    const ReviewSample expected = draw_sample(plain, plan, Scorer::reader(), {});
    ASSERT_EQ(sample.chosen, expected.chosen);
    ASSERT_EQ(sample.others, expected.others);

    const Scorer& opinions = round < 20 ? reader : english_opinions();
    const TallyPlan question{find_topics(sample, opinions, Things::kJudged).rows(), {}, {id}};
    const OpinionTallies found = tally_opinions(stored, opinions, question, kOneThread);
    const OpinionTallies scanned = tally_opinions(plain, opinions, question, {});
    ASSERT_EQ(found.rows.size(), scanned.rows.size());
    for (const OpinionTallies::Row& row : scanned.rows) {
      ASSERT_EQ(found.at(scanned.key_of(row)), row.counts);
    }
  }
}

TEST(IndexQuery, WorksWithoutWordsOrReviews) {
  MemoryFolder folder;
  EXPECT_EQ(thorough_ranking(*write(folder, kBuild, {})), Ranking{});
  const std::vector<Review> silent = {{"a", ""}, {"b", "..."}};
  EXPECT_EQ(thorough_ranking(*write(folder, kAdd, silent)), thorough_ranking(silent));
}

TEST(IndexQuery, WorksWhenPostingsTakeSeveralPasses) {
  std::mt19937 random(3);
  const std::vector<Review> reviews = random_reviews(3000, random, 1'000'000);
  MemoryFolder folder;
  const auto reader = write(folder, kBuild, reviews);
  index::check_index(*reader, {});
  EXPECT_EQ(thorough_ranking(*reader), thorough_ranking(reviews));
}

TEST(IndexQuery, AnswersManyThreadsAtOnce) {
  std::mt19937 random(4);
  const std::vector<Review> reviews = random_reviews(500, random);
  const TempDir dir;
  const Index index = Index::build(dir.path(), Reviews::from_memory(reviews));
  std::vector<std::future<Ranking>> answers(16);
  for (auto& answer : answers) {
    answer = std::async(std::launch::async, [&] { return index.rank(thorough_scorer()); });
  }
  for (auto& answer : answers) EXPECT_EQ(answer.get(), thorough_ranking(reviews));
}

TEST(IndexAdd, KeepsFewSegmentsAndNoOtherFiles) {
  std::mt19937 random(5);
  MemoryFolder folder;
  std::vector<Review> all;
  write(folder, kBuild, all);
  for (int day = 0; day < 365; ++day) {
    const std::vector<Review> today = random_reviews(3, random);
    all = joined(std::move(all), today);
    const IndexSummary summary = write(folder, kAdd, today)->summary();
    ASSERT_LE(summary.segments, 7);
    ASSERT_EQ(folder.list().size(), summary.segments + 1);
    ASSERT_EQ(summary.reviews, all.size());
  }
  EXPECT_EQ(thorough_ranking(IndexReader(folder)), thorough_ranking(all));
}

TEST(IndexAdd, NoticesTheSameReviewsInAnotherFileFormatAndOrder) {
  const TempDir dir;
  const std::string path = dir.path() / "index";
  const std::string monday = dir.write("monday.csv", "id,review\n1,good\n2,bad\n");
  const std::string tuesday = dir.write("tuesday.csv", "id,review\n2,good\n1,bad\n");
  const std::string copy = dir.write("copy.tsv", "review\tid\nbad\t1\ngood\t2\n");
  Index::build(path, Reviews::from_files({monday, tuesday}));
  EXPECT_THAT([&] { Index::add(path, Reviews::from_files({copy})); },
              ThrowsMessage<Error>(HasSubstr("already has just these reviews, from " + tuesday)));
  EXPECT_THROW(Index::build(path, Reviews::from_files({monday, monday})), Error);
  EXPECT_EQ(Index(path).summary().reviews, 4);
  EXPECT_EQ(
      Index::add(path, Reviews::from_files({copy}), {.allow_repeats = true}).summary().reviews, 6);
}

}  // namespace
}  // namespace plaudit::testing
