#include "problem/wordings.h"

#include <gmock/gmock.h>

#include <random>
#include <regex>
#include <set>

#include "base/split.h"
#include "plaudit/error.h"
#include "support/random_text.h"

namespace plaudit {
namespace {

bool any_row(const WordingRow& row) { return !row.problem.starts_with('@'); }

std::set<std::uint32_t> rows_found(const Wordings& wordings, std::string_view text) {
  WordBuffer words(WordBuffer::Positions::kKeep);
  words.append(text);
  words.split();
  Wordings::Scratch scratch;
  std::vector<Occurrence> found;
  for (std::uint32_t first = 0, end = 0; first < words.size(); first = end) {
    end = Wordings::end_of_clause(words, first, words.size());
    wordings.find(words, first, end, scratch, found);
  }
  std::set<std::uint32_t> rows;
  for (const Occurrence& one : found) rows.insert(one.row);
  return rows;
}

TEST(Wordings, AreFoundWhereARegularExpressionFindsThem) {
  // Each word of a text has a space before it and one after.
  const std::pair<std::string, std::string> slots[] = {{"lid", " lid "},
                                                       {"lid|door", " (lid|door) "},
                                                       {"rattl*", " rattl[a-z]* "},
                                                       {"@part", " (lid|big  door) "},
                                                       {"is_loose|the", " (is  loose|the) "}};
  const std::pair<std::string, std::string> joints[] = {
      {" ", ""}, {" .. ", "( [a-z]+ ){0,3}"}, {" (the|is) ", "( (the|is) )?"}};
  constexpr std::string_view kWords[] = {" lid ", " door ", " rattles ", " rattle ",
                                         " rat ", " big ",  " is ",      " loose ",
                                         " the ", " it ",   ","};
  std::mt19937 random(1);
  std::vector<WordingRow> rows;
  std::vector<std::regex> plain;
  while (rows.size() < 40) {
    auto [wording, pattern] = slots[random() % std::size(slots)];
    for (unsigned left = random() % 3; left > 0; --left) {
      for (const auto* part :
           {&joints[random() % std::size(joints)], &slots[random() % std::size(slots)]}) {
        wording += part->first;
        pattern += part->second;
      }
    }
    rows.push_back({wording, "problem", kInEnglish});
    plain.emplace_back(pattern);
  }
  rows.insert(rows.end(), {{"lid", "@part", kInEnglish}, {"big door", "@part", kInEnglish}});
  const Wordings wordings(rows, {}, any_row);
  for (int round = 0; round < 150; ++round) {
    const std::string text = testing::random_text(random, kWords, 12);
    std::set<std::uint32_t> expected;
    for (std::uint32_t row = 0; row < plain.size(); ++row) {
      if (std::regex_search(text, plain[row])) expected.insert(row);
    }
    ASSERT_EQ(rows_found(wordings, text), expected) << text;
  }
}

TEST(Wordings, MayComeInEitherOrderWithinAClause) {
  const std::vector<WordingRow> rows = {{"lid & loose", "loose lid"}};
  const Wordings wordings(rows, {}, any_row);
  EXPECT_EQ(rows_found(wordings, "A loose, ugly lid").size(), 0);
  EXPECT_EQ(rows_found(wordings, "A loose and ugly lid").size(), 1);
  EXPECT_EQ(rows_found(wordings, "The lid has come loose").size(), 1);
  EXPECT_EQ(rows_found(wordings, "The lid is fine but all the knobs are loose").size(), 0);
}

TEST(Wordings, ThatCannotMatchAreRefusedWithTheCause) {
  const std::pair<std::string, std::string> cases[] = {
      {"@lids rattle", "no class @lids"},
      {"(the)", "no word"},
      {"ra*ttle", "only end a term"},
      {"a a a a a a a a a a a a a", "more than 12"},
      {"@loop", "holds itself"}};
  for (const auto& [wording, cause] : cases) {
    const std::vector<WordingRow> rows = {{wording, "problem"}, {"@loop", "@loop"}};
    EXPECT_THAT([&] { Wordings(rows, {}, any_row); },
                ::testing::ThrowsMessage<Error>(::testing::HasSubstr(cause)));
  }
}

TEST(Wordings, OfOtherLanguagesNameOnlyProblemsThatEnglishHas) {
  std::set<std::string> names;
  for (const WordingRow& row : built_in_wordings()) {
    if (row.language == kInEnglish) names.insert(row.problem);
  }
  for (const WordingRow& row : built_in_wordings()) {
    EXPECT_TRUE(row.problem.starts_with('@') || names.contains(row.problem)) << row.problem;
  }
}

}  // namespace
}  // namespace plaudit
