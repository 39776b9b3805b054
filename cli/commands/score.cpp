#include "commands.h"
#include "common_flags.h"
#include "input_flags.h"
#include "jobs/review_jobs.h"
#include "output/row_writer.h"
#include "term_flags.h"

namespace plaudit::cli {
namespace {

int run_score(Invocation& call) {
  const Scorer scorer = make_scorer(call);
  RowWriter rows(call);
  jobs::run_score(call, scorer, open_reviews(call), run_options(call), rows);
  rows.finish();
  return kExitSuccess;
}

}  // namespace

std::vector<Command> score_commands() {
  const FlagGroup columns{"Columns", {&kKeepFlag}};
  return {{
      .name = "score",
      .usage = "[FILE... | INDEX] TERMS",
      .summary = "Give each review its points",
      .description =
          "Prints row, id, total, hits and words for each review, in input order, then "
          "a column for each category of the lexicon and each --keep. Reviews need no id.",
      .examples = {"plaudit score reviews.csv --lexicon hotels --keep stars -o scores.csv"},
      .groups = {term_and_about_flags(), columns, selection_flags(), input_flags(),
                 row_output_flags(), run_flags()},
      .run = run_score,
  }};
}

}  // namespace plaudit::cli
