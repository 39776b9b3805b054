#include "plaudit/breakdown.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <map>
#include <random>

#include "plaudit/error.h"
#include "rank/intervals.h"
#include "support/files.h"

namespace plaudit {
namespace {

Scorer good_and_bad() {
  return Scorer(Lexicon().add_words("good", Points::whole(1)).add_words("bad", Points::whole(-2)));
}

/// With 0 to 19 words, of which these shares are "good" and "bad".
std::string random_review(std::mt19937& random, double good, double bad) {
  std::string text;
  for (unsigned words = random() % 20; words > 0; --words) {
    const double draw = static_cast<double>(random()) / std::mt19937::max();
    text += draw < good ? "good " : draw < good + bad ? "bad " : "so ";
  }
  return text;
}

TEST(Parts, EachIsTheRankingOfItsRowsAlone) {
  std::mt19937 random(1);
  const testing::TempDir folder;
  const std::vector<std::string> groups = {"2.5", "10", "Family", "couple", ""};  // In their order.
  const std::vector<std::string> others = {"+2.5", "1e1", "FAMILY", "ｃouple", " "};
  std::string file = "id,date,trip,text\n";
  std::map<std::pair<std::string, std::size_t>, std::vector<Review>> cut;
  for (int row = 0; row < 3000; ++row) {
    const unsigned month = 1 + random() % 12;
    const std::size_t group = random() % groups.size();
    const Review review{std::to_string(random() % 30), random_review(random, 0.3, 0.1)};
    file += fmt::format("{},2020-{:02}-15, {},{}\n", review.id, month,
                        row % 5 == 0 ? others[group] : groups[group], review.text);
    cut[{fmt::format("2020-Q{}", (month + 2) / 3), group}].push_back(review);
  }
  const Reviews reviews = Reviews::from_files({folder.write("all.csv", file)});
  for (const RankBy by : {RankBy::kMean, RankBy::kRate, RankBy::kFair}) {
    const RankOptions options{.by = by, .top = 7, .min_reviews = 2};
    std::vector<RankingPart> expected;
    for (const auto& [key, own] : cut) {
      expected.push_back(
          rank_parts(Reviews::from_memory(own), good_and_bad(), options, {.intervals = true})
              .at(0));
      EXPECT_EQ(expected.back().ranking, rank(Reviews::from_memory(own), good_and_bad(), options));
      std::tie(expected.back().period, expected.back().group) =
          std::tie(key.first, groups[key.second]);
    }
    setenv("PLAUDIT_CHUNK_BYTES", "500", 1);
    EXPECT_EQ(rank_parts(reviews, good_and_bad(), options, {Period::kQuarter, "trip", true},
                         {.threads = 4}),
              expected);
    unsetenv("PLAUDIT_CHUNK_BYTES");
  }
}

TEST(Intervals, HoldTheTruthNineteenTimesInTwenty) {
  constexpr int kEntities = 1500;
  std::mt19937 random(2);
  for (const int size : {3, 10, 30}) {
    std::vector<Review> reviews;
    std::vector<double> points_per_word;
    for (int entity = 0; entity < kEntities; ++entity) {
      const double bad = 0.01 * static_cast<double>(random() % 20);
      points_per_word.push_back(0.3 - 2 * bad);
      for (int n = 0; n < size; ++n) {
        reviews.push_back({std::to_string(entity), random_review(random, 0.3, bad)});
      }
    }
    for (const RankBy by : {RankBy::kMean, RankBy::kRate, RankBy::kFair}) {
      const RankingPart part =
          rank_parts(Reviews::from_memory(reviews), good_and_bad(), {.by = by}, {.intervals = true})
              .at(0);
      int held = 0;
      for (std::size_t at = 0; at < part.intervals.size(); ++at) {
        const RankedEntity& entity = part.ranking.entities[at];
        const double truth =
            points_per_word[std::stoi(entity.id)] * (by == RankBy::kRate ? 1000 : 9.5);
        const auto [low, high] = part.intervals[at].value_or(Interval{entity.score, entity.score});
        ASSERT_TRUE(low <= entity.score && entity.score <= high);
        held += low.to_double() <= truth && truth <= high.to_double() ? 1 : 0;
      }
      EXPECT_THAT(100.0 * held / kEntities, ::testing::AllOf(::testing::Ge(92), ::testing::Le(99)))
          << size << " " << static_cast<int>(by);
    }
  }
}

std::optional<Interval> interval_of(std::vector<Review> reviews,
                                    const Scorer& scorer = good_and_bad()) {
  return rank_parts(Reviews::from_memory(std::move(reviews)), scorer, {.by = RankBy::kMean},
                    {.intervals = true})
      .at(0)
      .intervals.at(0);
}

TEST(Intervals, OfALoneEntityAreStudents) {
  // The points 1, 2 and 3 have a mean of 2 and a standard error of 1 / sqrt(3).
  EXPECT_EQ(interval_of({{"A", "good"}, {"A", "good good"}, {"A", "good good good"}}),
            (Interval{{-484'338}, {4'484'338}}));
  EXPECT_EQ(interval_of({{"A", "good"}, {"A", "good"}}), std::nullopt);
  EXPECT_NEAR(t_quantile(3), 3.182, 0.005);
  EXPECT_NEAR(t_quantile(30), 2.042, 0.001);
}

TEST(Intervals, TakeSquaresPastSixtyFourBits) {
  const Scorer heavy(Lexicon().add_words("good", Points::whole(1'000'000)));
  const Interval interval =
      interval_of({{"A", "good"}, {"A", "good good"}, {"A", "good good good"}}, heavy)
          .value_or(Interval());
  EXPECT_NEAR(interval.high.to_double(), 4'484'338, 1);
}

TEST(Intervals, AreRefusedForATotal) {
  EXPECT_THROW(rank_parts(Reviews::from_memory({}), good_and_bad(), {}, {.intervals = true}),
               Error);
}

}  // namespace
}  // namespace plaudit
