#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "opinion/made_up.h"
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
      const bool is_planted = hotel == 7 && is_after && random() % 2 == 0;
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
