#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "commands.h"
#include "common_flags.h"
#include "input_flags.h"
#include "output/row_writer.h"
#include "plaudit/check.h"
#include "plaudit/error.h"
#include "plaudit/learn.h"
#include "term_flags.h"

namespace plaudit::cli {
namespace {

using enum Column::Type;

constexpr Flag kRating{
    .name = "--rating",
    .value = "COLUMN",
    .help =
        "A column of ratings, higher for better. If there are several, each becomes a category.",
    .repeatable = true};
constexpr Flag kRatings{.name = "--ratings",
                        .value = "FILE",
                        .help =
                            "Take --rating and --group from this table, which has a row for "
                            "each entity, instead of from each review."};
constexpr Flag kRatingsId{.name = "--ratings-id",
                          .value = "COLUMN",
                          .help = "The id column of that table. By default, a well-known name."};
constexpr Flag kGroup{.name = "--group",
                      .value = "COLUMN",
                      .help = "Compare ratings only within a group, such as a city."};
constexpr Flag kFrom{.name = "--from",
                     .value = "FILE",
                     .help =
                         "Weigh the terms of this lexicon, keeping their signs and categories, "
                         "instead of discovering terms."};
constexpr Flag kMaxTerms{
    .name = "--max-terms", .value = "N", .help = "Discover at most N terms. The default is 2000."};
constexpr Flag kExclude{.name = "--exclude",
                        .value = "FILE",
                        .help = "Leave out every term that holds a word or phrase of this list."};

std::vector<Column> entry_columns() {
  return {{"term", kText}, {"weight", kPoints}, {"category", kText}};
}

void write_entries(const std::vector<Lexicon::Entry>& entries, RowWriter& rows) {
  for (const auto& [term, weight, category] : entries) rows.write({term, weight, category});
  rows.finish();
}

Lexicon load(const std::string& path, Invocation& call) {
  Lexicon lexicon;
  show_warnings(lexicon.add_file(path), call.console());
  return lexicon;
}

int run_show(Invocation& call) {
  if (call.operands().size() != 1) {
    throw Error("name one lexicon, as in 'plaudit lexicon show hotels'");
  }
  RowWriter rows(call, entry_columns());
  write_entries(load(call.operands().front(), call).entries(), rows);
  return kExitSuccess;
}

int run_lexicon_check(Invocation& call) {
  Lexicon lexicon = read_lexicon(call);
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

LearnOptions learn_options(Invocation& call) {
  if (!call.has(kRating)) throw Error("say which column holds the ratings, with --rating COLUMN");
  if (call.has(kRatingsId) && !call.has(kRatings)) throw Error("--ratings-id needs --ratings");
  if (call.has(kMaxTerms) && call.has(kFrom)) throw Error("--max-terms cannot be used with --from");
  LearnOptions options{.rating_columns = call.texts(kRating),
                       .ratings_path = call.text(kRatings).value_or(""),
                       .ratings_input = {.id_column = call.text(kRatingsId).value_or(""),
                                         .encoding = input_options(call).encoding,
                                         .open_table = call.host().open_table},
                       .group_column = call.text(kGroup).value_or("")};
  if (const auto path = call.text(kFrom)) options.start = load(*path, call);
  if (const auto path = call.text(kExclude)) options.excluded = read_terms(*path);
  options.max_terms = call.integer(kMaxTerms, 1).value_or(options.max_terms);
  return options;
}

std::string describe(const Agreement& agreement, const LearnOptions& options) {
  std::string text = fmt::format("agreement (Spearman) on {} held-out {}", agreement.compared,
                                 agreement.by_review ? "reviews" : "entities");
  if (agreement.min_reviews > 1) text += fmt::format(" with {}+ reviews", agreement.min_reviews);
  text += fmt::format(": {:.3f}", agreement.overall);
  for (std::size_t at = 0; at < agreement.categories.size(); ++at) {
    text += fmt::format("{} {} {:.3f}", at == 0 ? ";" : ",", options.rating_columns[at],
                        agreement.categories[at]);
  }
  return text;
}

int run_learn(Invocation& call) {
  const LearnOptions options = learn_options(call);
  RowWriter rows(call, entry_columns());
  const LearnedLexicon learned = learn_lexicon(open_reviews(call), options, run_options(call));
  write_entries(learned.entries, rows);
  if (learned.agreement) {
    call.console().note(describe(*learned.agreement, options));
  } else {
    call.console().warn("no agreement was measured: too few of the held-out ratings differ");
  }
  return kExitSuccess;
}

}  // namespace

std::vector<Command> lexicon_commands() {
  return {
      {.name = "lexicon check",
       .usage = "LEXICON [FILE...]",
       .summary = "Find a lexicon's duplicate, unmatchable and unused terms",
       .description =
           "Prints finding, term, detail and count for each duplicate and each term that cannot "
           "match. Given review files, or - for standard input, it adds the terms that never "
           "occur, those that never score, and the words that each wildcard caught.\n"
           "If flags give the terms, leave LEXICON out.",
       .examples = {"plaudit lexicon check words.csv",
                    "plaudit lexicon check reviews.csv --words 'nois* clean*'"},
       .groups = {term_flags(), input_flags(), row_output_flags(), run_flags()},
       .run = run_lexicon_check},
      {.name = "lexicon learn",
       .usage = "[FILE...] --rating COLUMN",
       .summary = "Fit a lexicon to star ratings",
       .description =
           "Finds the words and phrases that go with high or low ratings, and prints term, weight "
           "and category, ready for --lexicon. Standard error shows how well such a lexicon ranks "
           "entities that it was not learned from.",
       .examples = {"plaudit lexicon learn reviews.csv --rating stars -o words.csv",
                    "plaudit lexicon learn reviews.csv --ratings hotels.csv --rating room "
                    "--rating service --group city"},
       .groups = {{"Ratings", {&kRating, &kRatings, &kRatingsId, &kGroup}},
                  {"Terms", {&kFrom, &kMaxTerms, &kExclude}},
                  input_flags(),
                  row_output_flags(),
                  run_flags()},
       .run = run_learn},
      {.name = "lexicon show",
       .usage = "LEXICON",
       .summary = "Print a lexicon for editing",
       .description = "Prints term, weight and category for each entry of the built-in lexicon "
                      "'hotels', or of a lexicon file in any layout.",
       .examples = {"plaudit lexicon show hotels -o my-hotels.csv"},
       .groups = {row_output_flags(), run_flags()},
       .run = run_show},
  };
}

}  // namespace plaudit::cli
