#include "plaudit/rank.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <random>

#include "plaudit/breakdown.h"
#include "plaudit/error.h"
#include "rank/order.h"
#include "rank/tally_table.h"
#include "support/kernels.h"
#include "support/random_text.h"

namespace plaudit {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Scorer scorer_of(const std::vector<Lexicon::Entry>& entries, const ScorerOptions& options = {}) {
  return Scorer(Lexicon().add(entries), options);
}

std::vector<std::string> outline(const Ranking& ranking) {
  std::vector<std::string> lines;
  lines.reserve(ranking.entities.size());
  for (const RankedEntity& entity : ranking.entities) {
    lines.push_back(entity.id + " " + entity.score.to_string());
  }
  return lines;
}

TEST(Tallies, OfManyCategoriesEqualTheSumsOfTheReviews) {
  std::mt19937 random(8);
  std::vector<Lexicon::Entry> entries;
  entries.reserve(200);
  for (int word = 0; word < 200; ++word) {
    entries.push_back(
        {"w" + std::to_string(word), Points::whole(word % 7 - 3), "c" + std::to_string(word % 90)});
  }
  const Scorer scorer = scorer_of(entries);
  // The low ids have reviews enough to touch most categories, and the high ones touch few.
  std::vector<Review> reviews(600);
  std::map<std::string, std::vector<Points>> expected;
  Tallies added(scorer.categories());
  for (Review& review : reviews) {
    review.id = std::to_string(random() % (1 + random() % 100));
    for (int word = 0; word < 3; ++word) review.text += entries[random() % 200].term + " ";
    const Tally own = scorer.score(review.text);
    added.add(review.id, own);
    std::vector<Points>& sums = expected.try_emplace(review.id, 90).first->second;
    for (std::size_t at = 0; at < 90; ++at) sums[at].millionths += own.categories[at].millionths;
  }
  const RankOptions options{.by = RankBy::kMean, .category = "c4"};
  const Reviews source = Reviews::from_memory(reviews);
  const Ranking ranking = rank(source, scorer, options, {.threads = 3});
  ASSERT_EQ(ranking.entities.size(), expected.size());
  for (const auto& [id, score, tally, praise, complaint, name, stars] : ranking.entities) {
    EXPECT_EQ(tally.categories, expected[id]) << id;
    EXPECT_EQ(score.millionths, rounded_quotient(expected[id][4].millionths, tally.reviews)) << id;
  }
  EXPECT_EQ(rank(added, options), ranking);

  // The category's terms by themselves have a cell in each row, and must give the same intervals.
  std::erase_if(entries, [](const Lexicon::Entry& entry) { return entry.category != "c4"; });
  const auto limits = [&](const Scorer& own) {
    const std::vector<RankingPart> parts = rank_parts(source, own, options, {.intervals = true});
    std::vector<Points> all;
    for (const std::optional<Interval>& interval : parts.at(0).intervals) {
      if (interval) all.insert(all.end(), {interval->low, interval->high});
    }
    return all;
  };
  EXPECT_EQ(limits(scorer).size(), 2 * expected.size());
  EXPECT_EQ(limits(scorer), limits(scorer_of(entries)));
}

TEST(Scorer, GivesEachHitItsPlaceAndSign) {
  const Scorer scorer =
      scorer_of({{"Clean*", Points::whole(2)}, {"sea view", Points{500'000}}}, {.negation = true});
  const std::vector<Hit> hits = scorer.hits("Wasn&#39;t CLEANED. Sea-view!");
  ASSERT_EQ(hits.size(), 2);
  EXPECT_THAT(hits[0], ::testing::FieldsAre("Clean*", Points::whole(-2), true, 11, 18));
  EXPECT_THAT(hits[1], ::testing::FieldsAre("sea view", Points{500'000}, false, 20, 28));
}

TEST(Scorer, NegatorsCanBeReplaced) {
  const std::vector<Lexicon::Entry> entries = {{"sauber", Points::whole(2)}};
  const Scorer scorer = scorer_of(entries, {.negation = true, .negators = {{"NICHT"}}});
  EXPECT_EQ(scorer.score("nicht sauber").total, Points::whole(-2));
  EXPECT_EQ(scorer.score("not sauber, isn't sauber").total, Points::whole(4));
  EXPECT_THAT([&] { scorer_of(entries, {.negation = true, .negators = {{"gar nicht"}}}); },
              ThrowsMessage<Error>(HasSubstr("not a single word")));
}

TEST(Scorer, CategoriesSumToTheTotal) {
  Lexicon lexicon;
  lexicon.add_words("pool clean", Lexicon::kPositive);
  lexicon.add(std::vector<Lexicon::Entry>{{"clean", Points::whole(2), "Room"},
                                          {"clean", Points::whole(1), "value"},
                                          {"bed", Points::whole(10), "room"}});
  const Scorer scorer(lexicon);
  EXPECT_THAT(scorer.categories(), ElementsAre("Room", "value", "other"));
  EXPECT_EQ(
      scorer.score("a clean pool and bed"),
      (Tally{Points::whole(19), 1, 3, 5, {Points::whole(12), Points::whole(1), Points::whole(6)}}));
}

TEST(Scorer, KeepsManyCategoriesApart) {
  std::vector<Lexicon::Entry> entries(20);
  for (int n = 0; n < 20; ++n) {
    entries[n] = {"w" + std::to_string(n), Points::whole(n), "c" + std::to_string(n)};
  }
  std::vector<Points> expected(20);
  expected[3] = Points::whole(6);
  expected[19] = Points::whole(19);
  EXPECT_EQ(scorer_of(entries).score("w3 w19 w3").categories, expected);
}

TEST(Scorer, AddsLargeWeightsByCategory) {
  const Scorer scorer =
      scorer_of({{"a", Points::whole(1'000'000), "x"}, {"b", Points{1}, "y"}}, {.negation = true});
  EXPECT_THAT(scorer.score("a a a, not a, not b").categories,
              ElementsAre(Points::whole(2'000'000), Points{-1}));
}

TEST(Scorer, RefusesACategoryNamedLikeAColumn) {
  EXPECT_THAT(
      [] {
        scorer_of({{"a", Points::whole(1), "Total"}});
      },
      ThrowsMessage<Error>(HasSubstr("rename")));
}

class Orders : public ::testing::Test {
 protected:
  std::vector<std::string> ranked(const RankOptions& options) const {
    return outline(rank(reviews_, scorer_, options));
  }

 private:
  // big: 4 points in 3 reviews of 7 words. one: 3 in 1 of 4. none: an empty review.
  Reviews reviews_ = Reviews::from_memory({{"big", "pool pool noisy"},
                                           {"one", "a very nice pool"},
                                           {"big", "noisy"},
                                           {"none", ""},
                                           {"big", "it was fine"}});
  Scorer scorer_ =
      scorer_of({{"pool", Points::whole(3), "fun"}, {"noisy", Points::whole(-1), "calm"}});
};

TEST_F(Orders, GiveTheStatedScores) {
  EXPECT_THAT(ranked({}), ElementsAre("big 4", "one 3", "none 0"));
  EXPECT_THAT(ranked({.by = RankBy::kMean}), ElementsAre("one 3", "big 1.333333", "none 0"));
  EXPECT_THAT(ranked({.by = RankBy::kRate}), ElementsAre("one 750", "big 571.428571", "none 0"));
  EXPECT_THAT(ranked({.by = RankBy::kFair}),
              ElementsAre("one 1.545455", "big 1.384615", "none 1.272727"));
  EXPECT_EQ(ranked({.by = RankBy::kFair, .prior = {}}), ranked({.by = RankBy::kMean}));
}

TEST_F(Orders, CutTheListButNotTheMean) {
  EXPECT_THAT(ranked({.top = 1}), ElementsAre("big 4"));
  EXPECT_THAT(ranked({.top = 0}), ElementsAre());
  EXPECT_THAT(ranked({.by = RankBy::kFair, .min_reviews = 2}), ElementsAre("big 1.384615"));
}

TEST_F(Orders, CanUseOneCategory) {
  EXPECT_THAT(ranked({.by = RankBy::kMean, .category = "CALM"}),
              ElementsAre("none 0", "one 0", "big -0.666667"));
  EXPECT_THAT([&] { ranked({.category = "food"}); }, ThrowsMessage<Error>(HasSubstr("fun, calm")));
  EXPECT_THROW(ranked({.prior = Points::whole(-1)}), Error);
}

TEST(Ties, PutIntegersFirstByValue) {
  const std::vector<std::string> ordered = {"-100000000000000000001",
                                            "-100000000000000000000",
                                            "-10",
                                            "-2",
                                            "-0",
                                            "0",
                                            "9",
                                            "0042",
                                            "42",
                                            "9223372036854775808",
                                            "9223372036854775809",
                                            "100000000000000000000",
                                            "+1",
                                            "-",
                                            "1.5",
                                            "Z",
                                            "hotel_number_10",
                                            "hotel_number_2",
                                            "é"};
  std::vector<std::string> shuffled = ordered;
  std::shuffle(shuffled.begin(), shuffled.end(), std::mt19937(4));
  Tallies tallies({});
  for (const std::string& id : shuffled) tallies.add(id, {.reviews = 1});
  for (std::size_t top = 0; top <= ordered.size(); ++top) {
    const Ranking ranking = rank(tallies, {.top = top});
    ASSERT_EQ(ranking.entities.size(), top);
    for (std::size_t at = 0; at < top; ++at) EXPECT_EQ(ranking.entities[at].id, ordered[at]);
  }
  EXPECT_TRUE(std::ranges::is_sorted(ordered, id_before));
}

TEST(Tallies, OfManyEntitiesMerge) {
  constexpr std::int64_t kEntities = 70'000;
  for (const std::int64_t shift : {kEntities / 10, kEntities - 10}) {
    TallyTable one({});
    TallyTable other({});
    for (std::int64_t id = 0; id < kEntities; ++id) {
      one.add(std::to_string(id), std::array<std::int64_t, 4>{id, 1}.data());
      other.add(std::to_string(id + shift), std::array<std::int64_t, 4>{id + shift, 1}.data());
    }
    one.merge(std::move(other));
    ASSERT_EQ(one.ids().size(), kEntities + shift);
    for (std::int64_t id = 0; id < kEntities + shift; ++id) {
      const std::int64_t* row = one.row(one.ids().find(std::to_string(id)));
      const std::int64_t times = id >= shift && id < kEntities ? 2 : 1;
      ASSERT_EQ(std::pair(row[kTotal], row[kReviews]), std::pair(times * id, times));
    }
  }
}

/// With so many entities that threads share their tables.
void expect_many_entities_to_add_up(int categories, bool intervals, unsigned threads) {
  constexpr std::size_t kEntities = 400'000;
  std::vector<Lexicon::Entry> entries = {{"bed", Points{-5}, "c0"}};
  for (int n = 1; n < categories; ++n) {
    entries.push_back({n % 3 == 1 ? "pool" : "spa", Points::whole(n), "c" + std::to_string(n)});
  }
  const Scorer scorer = scorer_of(entries);
  const std::array<std::string, 3> texts = {"a bed", "bed, pool and bed", "no"};
  const std::array tallies = {scorer.score(texts[0]), scorer.score(texts[1]),
                              scorer.score(texts[2])};
  std::mt19937 random(6);
  std::vector<Review> rows(2 * kEntities);
  Tallies expected(scorer.categories());
  for (Review& row : rows) {
    const std::size_t entity = random() % kEntities;
    const std::size_t text = random() % texts.size();
    row = {(entity % 8 == 0 ? "a-much-longer-id-" : "") + std::to_string(entity), texts[text]};
    expected.add(row.id, tallies[text]);
  }
  const RankOptions options{.by = RankBy::kFair, .top = 5000};
  const std::vector<RankingPart> parts = rank_parts(Reviews::from_memory(rows), scorer, options,
                                                    {.intervals = intervals}, {.threads = threads});
  EXPECT_TRUE(parts.at(0).ranking == rank(expected, options));
}

TEST(Rank, OfVeryManyEntitiesEqualsTheSumOfItsReviews) {
  expect_many_entities_to_add_up(2, /*intervals=*/false, /*threads=*/5);
}

TEST(Rank, OfVeryManyEntitiesAndCategoriesEqualsTheSumOfItsReviews) {
  expect_many_entities_to_add_up(18, /*intervals=*/true, /*threads=*/2);
}

TEST(Tallies, RefuseASumOutOfRange) {
  Tallies tallies({});
  const Tally huge{.total = Points::whole(5'000'000'000'000)};
  tallies.add("a", huge);
  EXPECT_THAT([&] { tallies.add("a", huge); }, ThrowsMessage<Error>(HasSubstr("past the limit")));
}

TEST(Rank, EqualsTheSumOfItsReviewsAtAnyThreadCount) {
  constexpr std::string_view kPieces[] = {"pool ", "not ",   "sea ",  "view ", "the ",
                                          ". ",    "Noisy ", "café ", "好"};
  const Scorer scorer = scorer_of({{"pool", Points{100'000}, "a"},
                                   {"sea view", Points::whole(3), "b"},
                                   {"nois*", Points::whole(-1), "a"},
                                   {"好", Points::whole(2), "b"}},
                                  {.negation = true});
  std::mt19937 random(5);
  std::vector<Review> rows(6000);
  Tallies expected(scorer.categories());
  std::vector<Points> totals;
  for (Review& row : rows) {
    row = {std::to_string(random() % 300), testing::random_text(random, kPieces, 60)};
    const Tally own = scorer.score(row.text);
    expected.add(row.id, own);
    totals.push_back(own.total);
  }
  const Reviews reviews = Reviews::from_memory(rows);
  const RankOptions options{.by = RankBy::kFair};
  testing::for_each_kernel(
      [&] { EXPECT_EQ(rank(reviews, scorer, options), rank(expected, options)); });
  for (const unsigned threads : {1, 2, 7}) {
    EXPECT_EQ(rank(reviews, scorer, options, {.threads = threads}), rank(expected, options));
    std::vector<Points> streamed;
    score(reviews, scorer,
          [&](std::span<const ScoredReview> scored) {
            for (const ScoredReview& review : scored) {
              streamed.push_back(review.total);
              EXPECT_EQ(review.row, streamed.size());
            }
          },
          {.threads = threads});
    EXPECT_EQ(streamed, totals);
  }
}

}  // namespace
}  // namespace plaudit
