#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "commands.h"
#include "common_flags.h"
#include "input_flags.h"
#include "jobs/gate.h"
#include "jobs/terms.h"
#include "lexicon/lexicon_file.h"
#include "match/language.h"
#include "output/row_writer.h"
#include "plaudit/check.h"
#include "plaudit/error.h"
#include "problem/problem_table.h"

namespace plaudit::cli {
namespace {

using enum Column::Type;

/// None for a lexicon, or for a pipe, which cannot be read twice.
std::vector<Rule> rules_with_actions(const std::string& name) {
  std::error_code unreadable;
  if (name == "-" || std::filesystem::is_other(name, unreadable)) return {};
  std::vector<Rule> rules = read_rules(name);
  if (std::ranges::count(rules, Action::kHold, &Rule::action) == std::ssize(rules)) rules.clear();
  return rules;
}

int run_show(Invocation& call) {
  if (call.operands().size() != 1) {
    throw Error("name one lexicon, as in 'plaudit lexicon show hotels'");
  }
  const std::string& name = call.operands().front();
  RowWriter rows(call);
  if (name == "topics" && !std::filesystem::is_regular_file(name)) {
    rows.target().start({{"term", kText}, {"topic", kText}});
    for (const Lexicon::Entry& entry : parse_entries(Language::english().topics_csv(), name)) {
      rows.write({entry.term, entry.category});
    }
  } else if (name == "problems" && !std::filesystem::is_regular_file(name)) {
    rows.target().start({{"term", kText}, {"problem", kText}, {"language", kText}});
    for (const WordingRow& row : built_in_wordings()) {
      rows.write({row.wording, row.problem, code_of(row.language)});
    }
  } else if (const std::vector<Rule> rules = rules_with_actions(name); !rules.empty()) {
    jobs::write_rules(rules, rows.target());
  } else {
    Lexicon lexicon;
    jobs::warn_of_terms(lexicon.add_file(name).warnings(), run_options(call));
    jobs::write_entries(lexicon.entries(), rows.target());
  }
  rows.finish();
  return kExitSuccess;
}

int run_lexicon_check(Invocation& call) {
  Lexicon lexicon = jobs::read_lexicon(call);
  std::vector<std::string> paths = call.operands();
  if (lexicon.entries().empty() && lexicon.warnings().empty()) {
    if (paths.empty()) {
      throw Error("nothing to check: name a lexicon, or give --lexicon or --words");
    }
    lexicon.add_file(paths.front());
    paths.erase(paths.begin());
  }
  RowWriter rows(call,
                 {{"finding", kText}, {"term", kText}, {"detail", kText}, {"count", kInteger}});
  const std::vector<Finding> findings =
      paths.empty()
          ? check_lexicon(lexicon)
          : check_lexicon(lexicon, open_reviews(call, call.operands().size() - paths.size()),
                          run_options(call));

  constexpr std::array kNames = {"duplicate", "cannot-match", "never-occurs", "never-scores",
                                 "caught"};
  for (const auto& [kind, term, detail, count] : findings) {
    rows.write({kNames.at(static_cast<std::size_t>(kind)), term, detail, count ? *count : Cell()});
  }
  rows.finish();
  const auto problems = std::ranges::count_if(
      findings, [](const Finding& finding) { return finding.kind != Finding::Kind::kCaught; });
  call.console().note(
      fmt::format("usable entries: {}; problems: {}", lexicon.entries().size(), problems));
  return kExitSuccess;
}

}  // namespace

std::vector<Command> lexicon_commands() {
  return {
      {.name = "lexicon check",
       .usage = "LEXICON [FILE... | INDEX]",
       .summary = "Find a lexicon's duplicate, unmatchable and unused terms",
       .description =
           "Prints finding, term, detail and count for each duplicate and each term that cannot "
           "match. Given review files, or - for standard input, it adds the terms that never "
           "occur, those that never score, and the words that each wildcard caught.\n"
           "If flags give the terms, leave LEXICON out.",
       .examples = {"plaudit lexicon check words.csv",
                    "plaudit lexicon check reviews.csv --words 'nois* clean*'"},
       .groups = {jobs::term_flags(), selection_flags(), input_flags(), row_output_flags(),
                  run_flags()},
       .run = run_lexicon_check},
      {.name = "lexicon show",
       .usage = "LEXICON",
       .summary = "Print a lexicon for editing",
       .description = "Prints term, weight and category for each entry of the built-in lexicon "
                      "'opinions' or 'hotels', or of a lexicon file in any layout. 'topics' prints "
                      "the built-in table of term and topic, and 'profanity' the built-in ban list "
                      "of term, category and action.",
       .examples = {"plaudit lexicon show hotels -o my-hotels.csv",
                    "plaudit lexicon show profanity -o banned.csv"},
       .groups = {row_output_flags(), run_flags()},
       .run = run_show},
  };
}

}  // namespace plaudit::cli
