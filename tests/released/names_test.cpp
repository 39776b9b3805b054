// A program that uses the names in docs/library.md as that page shows them. It includes only public
// headers. The page's first example is built from an installed library, in test_install.py.
#include <gtest/gtest.h>

#include "plaudit/check.h"
#include "plaudit/classic.h"
#include "plaudit/delta.h"
#include "plaudit/error.h"
#include "plaudit/index.h"
#include "plaudit/learn.h"
#include "plaudit/opinions.h"
#include "plaudit/report.h"
#include "plaudit/screen.h"
#include "support/files.h"

namespace {

plaudit::Reviews stays() {
  return plaudit::Reviews::from_files({plaudit::testing::kSourceDir / "examples/stays.csv"});
}

plaudit::Scorer few_words() {
  plaudit::Lexicon lexicon;
  lexicon.add_words("quiet excellent", plaudit::Lexicon::kPositive);
  lexicon.add_words("nois* dirty", plaudit::Lexicon::kNegative);
  return plaudit::Scorer(lexicon);
}

TEST(TheManual, ScreensOneReview) {
  const auto screener = plaudit::Screener::from_policy(
      {.rules = plaudit::read_rules("profanity"), .detect = {plaudit::ContactKind::kPhone}},
      {.disguised = true});
  const plaudit::Verdict verdict = screener.screen("Crap wifi");
  const plaudit::Ruling ruling = screener.judge(verdict);
  EXPECT_LE(ruling.decision, plaudit::Decision::kMask);
  EXPECT_EQ(verdict.masked, "**** wifi");

  const std::vector<std::string> terms{"scam"};
  EXPECT_TRUE(plaudit::Screener(terms).screen("A scam").held());
  EXPECT_EQ(plaudit::review_score("A scam", terms), 5U);
}

TEST(TheManual, RanksInOneStepOrSeveral) {
  const plaudit::Scorer scorer = few_words();
  const plaudit::Ranking ranking = plaudit::rank(stays(), scorer, {.top = 3});
  const plaudit::Tallies part = plaudit::tally(stays(), scorer);
  plaudit::Tallies all(scorer.categories());
  for (std::size_t at = 0; at < part.size(); ++at) all.add(part.id(at), part.at(at));
  EXPECT_EQ(plaudit::rank(all, {.top = 3}), ranking);

  const plaudit::testing::TempDir folder;
  plaudit::Index::build(folder.path() / "index", stays()).check();
  EXPECT_EQ(plaudit::rank(plaudit::Index(folder.path() / "index").reviews(), scorer, {.top = 3}),
            ranking);

  const plaudit::RankedEntity& best = ranking.entities.front();
  EXPECT_EQ(plaudit::explain(stays(), scorer, best.id).points, best.score);
  EXPECT_NE(plaudit::report(stays(), scorer).find(best.id), std::string::npos);
  const plaudit::Reviews later = plaudit::select_reviews(stays(), {.since = "2024"});
  EXPECT_EQ(plaudit::rank_parts(later, scorer, {}, {.per = plaudit::Period::kYear}).at(0).period,
            "2024");
}

TEST(TheManual, AsksOfThings) {
  const plaudit::Scorer scorer = few_words();
  EXPECT_EQ(scorer.about({"breakfast"}).score("Excellent breakfast. Dirty room.").hits, 1);
  EXPECT_FALSE(plaudit::topics(stays(), scorer).empty());
  EXPECT_EQ(plaudit::search(stays(), scorer, "breakfast").entities.size(), 4U);
  const std::vector<plaudit::Change> changes = plaudit::changes(stays(), scorer, "2024");
  EXPECT_EQ(changes.size(), 4U);
}

TEST(TheManual, HearsNotesAndErrors) {
  std::vector<std::string> notes;
  plaudit::RunOptions run;
  run.on_note = [&](plaudit::NoteKind, std::string_view text) { notes.emplace_back(text); };
  plaudit::rank(plaudit::select_reviews(stays(), {.since = "2100"}), few_words(), {}, run);
  EXPECT_FALSE(notes.empty());
  try {
    plaudit::rank(stays(), few_words(), {.category = "pool"});
    FAIL();
  } catch (const plaudit::Error& error) {
    EXPECT_EQ(error.kind(), plaudit::Error::Kind::kOption);
  }
}

}  // namespace
