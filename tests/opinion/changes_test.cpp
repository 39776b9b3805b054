#include <fmt/format.h>
#include <gmock/gmock.h>

#include <bit>
#include <random>

#include "opinion/made_up.h"
#include "opinion/shift.h"
#include "support/files.h"
#include "support/random_text.h"

namespace plaudit {
namespace {

/// 60 hotels whose reviews do not change, except that a share of hotel 7's later ones gain a
/// sentence.
std::vector<Change> changes_with(std::string_view sentence, unsigned seed) {
  constexpr std::string_view kSentences[] = {"The staff were lovely. ", "The room was dirty. ",
                                             "Great breakfast. ",       "The bed was comfortable. ",
                                             "We stayed two nights. ",  "Poor wifi. "};
  std::mt19937 random(seed);
  std::string file = "id,date,text\n";
  for (int hotel = 0; hotel < 60; ++hotel) {
    for (unsigned left = hotel == 7 ? 120 : 4 + random() % 60; left > 0; --left) {
      const bool is_after = left % 2 == 0;
      const bool is_planted = hotel == 7 && is_after && random() % 4 != 0;
      file += fmt::format("{},{},\"{}{}\"\n", hotel, is_after ? "2021-01-01" : "2020-12-31",
                          testing::random_text(random, kSentences, 6), is_planted ? sentence : "");
    }
  }
  const testing::TempDir folder;
  return changes(Reviews::from_files({folder.write("reviews.csv", file)}), testing::opinions(),
                 "2021");
}

TEST(Changes, FindAPlantedFaultAndNameIt) {
  for (const char* sentence :
       {"The zorb was broken and awful.", "There were zorbs in the hall. Disgusting, horrible!"}) {
    const Change first = changes_with(sentence, 1).at(0);
    EXPECT_EQ(first.id, "7");
    EXPECT_EQ(first.verdict, Change::Verdict::kWorse);
    EXPECT_THAT(first.topics, ::testing::Contains(::testing::StartsWith("zorb")));
    EXPECT_EQ(std::pair(first.reviews_before, first.reviews_after),
              (std::pair<std::int64_t, std::int64_t>(60, 60)));
    EXPECT_LT(first.interval.value_or(Interval()).high, Points{});
  }
  // Praise of something else keeps the mean where it was.
  const Change masked = changes_with("The zorb is terrible. Nice day.", 1).at(0);
  EXPECT_EQ(std::tie(masked.id, masked.verdict), std::tuple("7", Change::Verdict::kWorse));
  EXPECT_EQ(changes_with("The zorb is wonderful and superb.", 1).at(0).verdict,
            Change::Verdict::kBetter);
}

TEST(Changes, TellTheOverallTrend) {
  const testing::TempDir folder;
  const Reviews reviews = Reviews::from_files({folder.write(
      "reviews.csv", "id,date,text\nA,2020-05-01,good\nA,2021-05-01,bad\nB,2021-06-01,bad bad\n")});
  const Scorer scorer(
      Lexicon().add_words("good", Lexicon::kPositive).add_words("bad", Lexicon::kNegative));
  EXPECT_EQ(changes(reviews, scorer, "2021").overall,
            (OverallChange{"2021-01-01", 1, 2, Points::whole(3), Points{-1'500'000}, 2, 1}));
  EXPECT_EQ(changes(reviews, scorer, "2022-03").overall,
            (OverallChange{"2022-03-01", 3, 0, Points{}, std::nullopt, 2, 0}));
}

TEST(Shift, IsNearlyWhatCountingAllShufflesGives) {
  constexpr int kSide = 7;
  std::mt19937 random(1);
  for (int round = 0; round < 30; ++round) {
    std::array<int, 2 * kSide> levels{};
    std::array<std::array<std::int64_t, 5>, 2> counts{};
    int later_sum = 0;
    for (int at = 0; at < 2 * kSide; ++at) {
      const int half = at / kSide;
      levels.at(at) = random() % 4 < 3U - 2 * half ? 0 : static_cast<int>(random() % 5);
      ++counts.at(half).at(levels.at(at));
      later_sum += half * levels.at(at);
    }
    double as_high = 0;
    double shuffles = 0;
    for (unsigned later = 0; later < 1U << 2 * kSide; ++later) {
      if (std::popcount(later) != kSide) continue;
      int sum = 0;
      for (int at = 0; at < 2 * kSide; ++at) sum += (later >> at & 1) != 0 ? levels.at(at) : 0;
      ++shuffles;
      as_high += sum >= later_sum ? 1 : 0;
    }
    if (as_high > shuffles / 5) continue;
    const double ratio = chance_of(shift_between(counts[0], counts[1])) / 2 / (as_high / shuffles);
    EXPECT_THAT(ratio, ::testing::AllOf(::testing::Gt(0.45), ::testing::Lt(1.5)));
  }
}

Changes changes_by_reader(const std::string& rows, std::string_view at) {
  const testing::TempDir folder;
  return changes(Reviews::from_files({folder.write("reviews.csv", "id,date,text\n" + rows)}),
                 Scorer::reader(), at);
}

TEST(Changes, FindTheirOwnDateAndNameTheProblem) {
  std::string rows;
  for (int review = 0; review < 240; ++review) {
    const int month = review / 20 + 1;
    const bool sparks = month >= 8 && review % 3 == 0;
    rows += fmt::format("A,2024-{:02}-05,{}\n", month,
                        sparks ? "The dryer sparked and caught fire." : "A good and light dryer.");
    rows += fmt::format("B,2024-{:02}-05,{}\n", month, review % 3 == 0 ? "Terrible." : "Great.");
  }
  const Changes found = changes_by_reader(rows, "");
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(std::tie(found[0].id, found[0].verdict, found[0].at),
            std::tuple("A", Change::Verdict::kWorse, "2024-08"));
  EXPECT_EQ(found[0].topics.at(0), "catches fire");
  EXPECT_EQ(found[1].verdict, Change::Verdict::kUnclear);
}

TEST(Changes, NeedFiveReviewsASideAndOtherwiseLookUnclear) {
  for (const int count : {4, 6}) {
    std::string rows;
    for (int review = 0; review < 40; ++review) rows += "A,2023-01-01,Wonderful.\n";
    for (int review = 0; review < count; ++review) rows += "A,2024-01-01,Filthy and awful.\n";
    const Change change = changes_by_reader(rows, "2024").at(0);
    const bool is_clear = count >= 5;
    EXPECT_EQ(change.verdict, is_clear ? Change::Verdict::kWorse : Change::Verdict::kUnclear);
    EXPECT_EQ(change.topics.empty(), !is_clear);
    EXPECT_EQ(change.interval.value_or(Interval{{-1}, {is_clear ? -1 : 1}}).high < Points{},
              is_clear);
  }
}

TEST(Changes, SeldomRaiseAFalseAlarm) {
  std::ptrdiff_t alarms = 0;
  for (unsigned seed = 0; seed < 10; ++seed) {
    const std::vector<Change> found = changes_with("", seed);
    alarms += 60 - std::ranges::count(found, Change::Verdict::kUnclear, &Change::verdict);
  }
  EXPECT_LE(alarms, 2);
}

}  // namespace
}  // namespace plaudit
