#include "commands.h"
#include "common_flags.h"
#include "input_flags.h"
#include "output/row_writer.h"
#include "plaudit/scorer.h"
#include "term_flags.h"

namespace plaudit::cli {
namespace {

std::vector<Column> score_columns(const Scorer& scorer, const std::vector<std::string>& kept) {
  using enum Column::Type;
  std::vector<Column> columns{{"row", kInteger},
                              {"id", kText},
                              {"total", kPoints},
                              {"hits", kInteger},
                              {"words", kInteger}};
  for (const std::string& category : scorer.categories()) columns.push_back({category, kPoints});
  for (const std::string& name : kept) columns.push_back({name, kText});
  return columns;
}

int run_score(Invocation& call) {
  const Scorer scorer = make_scorer(call);
  RowWriter rows(call, score_columns(scorer, call.texts(kKeepFlag)));
  std::vector<Cell> row;
  const auto write = [&](std::span<const ScoredReview> reviews) {
    for (const ScoredReview& review : reviews) {
      row = {review.row, review.id.empty() ? Cell() : review.id, review.total, review.hits,
             review.words};
      row.insert(row.end(), review.categories.begin(), review.categories.end());
      row.insert(row.end(), review.kept.begin(), review.kept.end());
      rows.write(row);
    }
    rows.flush();
  };
  score(open_reviews(call), scorer, write, run_options(call));
  rows.finish();
  return kExitSuccess;
}

}  // namespace

std::vector<Command> score_commands() {
  const FlagGroup columns{"Columns", {&kKeepFlag}};
  return {{
      .name = "score",
      .usage = "[FILE...] TERMS",
      .summary = "Give each review its points",
      .description =
          "Prints row, id, total, hits and words for each review, in input order, then "
          "a column for each category of the lexicon and each --keep. Reviews need no id.",
      .examples = {"plaudit score reviews.csv --lexicon hotels --keep stars -o scores.csv"},
      .groups = {term_flags(), columns, input_flags(), row_output_flags(), run_flags()},
      .run = run_score,
  }};
}

}  // namespace plaudit::cli
