#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <random>
#include <set>

#include "opinion/problem_tallies.h"
#include "support/random_text.h"

namespace plaudit {
namespace {

/// For each text, its problems and requests in the order of their names.
std::vector<std::string> problems_in(const std::vector<std::string>& texts,
                                     const ProblemPlan& plan = {}) {
  std::vector<Review> reviews;
  reviews.reserve(texts.size());
  for (const std::string& text : texts) reviews.push_back({"a", text});
  const ProblemRules rules(plan.wordings);
  std::vector<std::string> found(texts.size());
  for_each_with_problems(
      Reviews::from_memory(reviews), plan, {},
      [&](std::uint64_t row, std::string_view, std::span<const std::uint32_t> own) {
        std::set<std::string_view> names;
        for (const std::uint32_t problem : own) names.insert(rules.name(problem));
        found[row - 1] = fmt::to_string(fmt::join(names, "; "));
      });
  return found;
}

void expect_problems(std::initializer_list<std::pair<std::string, std::string>> cases) {
  std::vector<std::string> texts;
  for (const auto& [text, expected] : cases) texts.push_back(text);
  const std::vector<std::string> found = problems_in(texts);
  for (std::size_t at = 0; const auto& [text, expected] : cases) {
    EXPECT_EQ(found[at++], expected) << text;
  }
}

TEST(ProblemFinder, PutsAProblemsWordingsInOneRow) {
  for (const std::string& found : problems_in(
           {"It stopped working after a month.", "Mine died in a week.", "The dryer quit working.",
            "It won't turn on.", "It no longer works.", "Only lasted two months.",
            "Nach zwei Wochen funktioniert es nicht mehr.", "Parou de funcionar em um mês.",
            "Dejó de funcionar a la semana.", "Перестал работать через месяц."})) {
    EXPECT_EQ(found, "stopped working");
  }
}

TEST(ProblemFinder, CountsOnlyWhatHappenedToTheReviewer) {
  expect_problems({{"It overheats after five minutes.", "overheats"},
                   {"It never overheats.", ""},
                   {"My old one overheated.", ""},
                   {"I was worried that it might catch fire.", ""},
                   {"My old one was fine. This one overheats.", "overheats"},
                   {"The cake is to die for.", ""},
                   {"The wifi does not work.", "bad wifi"},
                   {"The room was tiny and it smelled.", "cramped room; smells bad"},
                   {"We won't return.", ""},
                   {"Waste of money.", ""}});
}

TEST(ProblemFinder, ReadsEachLanguage) {
  for (const std::string& found : problems_in(
           {"The room was very dirty.", "Das Zimmer war sehr schmutzig.",
            "La chambre était très sale.", "La habitación estaba muy sucia.",
            "La camera era molto sporca.", "O quarto estava muito sujo.", "De kamer was erg vies.",
            "Pokój był bardzo brudny.", "Номер был очень грязный.", "Oda çok kirliydi.",
            "الغرفة وسخة جدا", "房间很脏。", "部屋がとても汚かった。", "방이 너무 더러웠어요.",
            "Kamarnya sangat kotor.", "Phòng rất bẩn."})) {
    EXPECT_EQ(found, "dirty");
  }
}

TEST(ProblemFinder, NamesWhatIsAskedFor) {
  expect_problems({{"Good app. Please add a dark mode.", "request; request for dark mode"},
                   {"It would be nice if it could count steps.", "request"},
                   {"I love the dark mode.", ""},
                   {"No need to search for a table.", ""}});
}

TEST(ProblemFinder, MissesNoReportWhenItPassesOverClauses) {
  constexpr std::string_view kParts[] = {"great ",
                                         "lovely staff. ",
                                         "we love it! ",
                                         "the room ",
                                         "is ",
                                         "not ",
                                         "very ",
                                         "small ",
                                         "dirty ",
                                         "noise ",
                                         "stopped working ",
                                         "bed bugs ",
                                         "my old one ",
                                         "and ",
                                         "too ",
                                         "wifi ",
                                         "slow ",
                                         "zorb ",
                                         "squeaks ",
                                         "sehr schmutzig ",
                                         ", ",
                                         ". ",
                                         ". ",
                                         "never ",
                                         "wait ",
                                         "an hour "};
  std::mt19937 random(1);
  std::vector<std::string> texts(600);
  for (std::string& text : texts) text = testing::random_text(random, kParts, 25);
  ProblemPlan plan{{{"!zorb & squeaks", "zorb squeaks"}}};
  const std::vector<std::string> all = problems_in(texts, plan);
  plan.scope = ProblemFinder::Scope::kReports;
  EXPECT_EQ(problems_in(texts, plan), all);
  EXPECT_LT(std::ranges::count(all, ""), 500);
}

}  // namespace
}  // namespace plaudit
