#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "plaudit/scorer.h"
#include "support/kernels.h"
#include "support/random_text.h"

namespace plaudit {
namespace {

Lexicon::Entry row(const std::string& term, int weight, const std::string& category = "") {
  return {term, Points::whole(weight), category};
}

const std::vector<Lexicon::Entry> kEnglishRows = {
    row("clean", 2),         row("[not] clean", -3),
    row("quiet", 1),         row("[not] quiet", -1),
    row("nicer", 1),         row("[not] nicer", -1),
    row("noisy", -2),        row("[not] noisy", 1),
    row("no", -1),           row("[not] no", -1),
    row("there is no", -1),  row("[not] there is no", -1),
    row("no complaints", 2), row("[not] no complaints", 2),
    row("[not] work", -2),   row("[not] beat", 2)};

/// Such as "clean ~quiet", where the tilde marks a negated hit.
std::string outline_hits(const Scorer& scorer, std::string_view text) {
  std::string outline;
  for (const Hit& hit : scorer.hits(text)) {
    outline += fmt::format("{}{}{}", outline.empty() ? "" : " ", hit.negated ? "~" : "", hit.term);
  }
  return outline;
}

TEST(Denial, FollowsTheWrittenRules) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"It wasn't clean, wasnt clean, wasn t clean", "~clean ~clean ~clean"},
      {"not really all that very clean", "~clean"},
      {"I don't think the room was clean", "~clean"},
      {"not far from here stands some clean hotel", "clean"},
      {"not big, clean", "clean"},
      {"not big - clean", "clean"},
      {"not big but clean", "clean"},
      {"not big and clean", "clean"},
      {"not clean quiet though", "~clean quiet"},
      {"not clean or very quiet", "~clean ~quiet"},
      {"not only clean", "clean"},
      {"no doubt clean", "clean"},
      {"no complaints very clean", "no complaints clean"},
      {"I wish that our room had been clean", "~clean"},
      {"it could have been nicer", "~nicer"},
      {"it could not have been nicer", "nicer"},
      {"never seen such clean rooms", "clean"},
      {"never clean", "~clean"},
      {"I wish it wasn't so noisy", "noisy"},
      {"the street could be noisy", "noisy"},
      {"they work. It didn't work", "~work"},
      {"it didn't work very clean", "~clean"},
      {"it didn't work this noisy thing", "~work noisy"},
      {"it could be clean and quiet", "~clean ~quiet"},
      {"can't beat the clean rooms", "~beat clean"},
      {"no kettle", "no"},
      {"no noisy guests", "~noisy"},
      {"there is no kettle, there is no quiet room", "there is no ~quiet"},
  };
  testing::for_each_kernel([&] {
    const Scorer scorer(Lexicon().add(kEnglishRows));
    for (const auto& [text, hits] : cases) EXPECT_EQ(outline_hits(scorer, text), hits) << text;
  });
}

TEST(Denial, ReplacesOnlyTheWeightsOfItsOwnList) {
  const std::vector list = {row("[not] clean", -3, "room"), row("quiet", 1, "room"),
                            row("clean", 2, "room"), row("clean", 1, "value")};
  const Points ten = Points::whole(10);
  for (const Lexicon& mixed :
       {Lexicon().add_words("clean", ten).add(list), Lexicon().add(list).add_words("clean", ten)}) {
    for (const Lexicon& lexicon : {mixed, Lexicon::from_entries(mixed.entries())}) {
      EXPECT_EQ(Scorer(lexicon).score("clean").total, Points::whole(13));
      EXPECT_EQ(Scorer(lexicon).score("not clean").total, Points::whole(7));
      const Scorer negating(lexicon, {.negation = true});
      EXPECT_EQ(negating.score("not clean").total, Points::whole(-13));
      EXPECT_EQ(negating.score("wasnt clean").total, Points::whole(-13));
      EXPECT_EQ(negating.score("not only clean").total, Points::whole(13));
      EXPECT_EQ(negating.score("not quiet").total, Points::whole(-1));  // It has no "[not]" row.
    }
  }
}

constexpr std::string_view kDenialPieces[] = {
    "clean ", "quiet ", "nicer ", "noisy ",    "no ",  "not ",   "wasn't ", "wasn t ", "could ",
    "have ",  "been ",  "wish ",  "there is ", "or ",  "but ",   "very ",   "work ",   "beat ",
    "only ",  "pool ",  "x ",     "x ",        "x x ", "never ", ", ",      "doubt "};

TEST(Denial, AddsUpWithAUsersWordsAndIgnoresTheNegationFlag) {
  std::mt19937 random(1);
  const Lexicon own = Lexicon().add_words("pool clean", Points::whole(100));
  const Lexicon english = Lexicon().add(kEnglishRows);
  const Scorer alone(english);
  for (const bool negation : {false, true}) {
    const Scorer users(own, {.negation = negation});
    const Scorer flagged(english, {.negation = negation});
    const Scorer mixed(Lexicon(own).add(kEnglishRows), {.negation = negation});
    for (int round = 0; round < 2000; ++round) {
      std::string text = testing::random_text(random, kDenialPieces, 12);
      ASSERT_EQ(outline_hits(flagged, text), outline_hits(alone, text)) << text;
      ASSERT_EQ(flagged.score(text), alone.score(text)) << text;
      if (text.find("there is") != std::string::npos) continue;  // A phrase takes its words.
      ASSERT_EQ(mixed.score(text).total.millionths,
                users.score(text).total.millionths + alone.score(text).total.millionths)
          << text;
    }
  }
}

TEST(Denial, IsTheSameWhenEveryWordIsACandidate) {
  std::vector<std::string> plain;
  testing::for_each_kernel([&] {
    std::mt19937 random(2);
    const Scorer scorer(Lexicon().add(kEnglishRows));
    std::vector<std::string> outlines(2000);
    for (std::string& outline : outlines) {
      outline = outline_hits(scorer, testing::random_text(random, kDenialPieces, 30));
    }
    if (plain.empty()) plain = outlines;
    EXPECT_EQ(outlines, plain);
  });
}

// A stem anywhere in the list makes the matcher walk from one candidate at a time.
TEST(Denial, IsTheSameWhenPhrasesAreFollowedOneByOne) {
  std::mt19937 random(3);
  const Scorer in_groups(Lexicon().add(kEnglishRows));
  const Scorer one_by_one(Lexicon().add(kEnglishRows).add(std::vector{row("absent*", 1)}));
  for (int round = 0; round < 300; ++round) {
    const std::string text = testing::random_text(random, kDenialPieces, 400);
    ASSERT_EQ(outline_hits(in_groups, text), outline_hits(one_by_one, text)) << text;
  }
}

}  // namespace
}  // namespace plaudit
