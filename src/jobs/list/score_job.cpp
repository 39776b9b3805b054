#include "jobs/job.h"
#include "jobs/reading.h"
#include "jobs/terms.h"

namespace plaudit::jobs::score_job {
namespace {

using enum Column::Type;

void run(Call& call) {
  const Scorer scorer = call.scorer();
  Table table = call.table(followed_by(followed_by(call.job.columns, scorer.categories(), kPoints),
                                       call.options.texts(kKeepFlag), kText));
  std::vector<Cell> row;
  const auto write = [&](std::span<const ScoredReview> batch) {
    for (const ScoredReview& review : batch) {
      row = {review.row, text_or_null(review.id), review.total, review.hits, review.words};
      row.insert(row.end(), review.categories.begin(), review.categories.end());
      row.insert(row.end(), review.kept.begin(), review.kept.end());
      table.write(row);
    }
    call.flush();
  };
  score(call.reviews, scorer, write, call.run);
}

}  // namespace

Job describe() {
  return {.name = "score",
          .usage = "[FILE... | INDEX] TERMS",
          .summary = "Give each review its points",
          .description =
              "Prints row, id, total, hits and words for each review, in input order, then "
              "a column for each category of the lexicon and each --keep. Reviews need no id.",
          .examples = {"plaudit score reviews.csv --lexicon hotels --keep stars -o scores.csv"},
          .section = Section::kPoints,
          .place = 20,
          .own_groups = {term_and_about_flags(), {"Columns", {&kKeepFlag}}},
          .needs_terms = true,
          .columns = {{"row", kInteger},
                      {"id"},
                      {"total", kPoints},
                      {"hits", kInteger},
                      {"words", kInteger}},
          .is_served = false,
          .sharing = Sharing::kRows,
          .run = run};
}

}  // namespace plaudit::jobs::score_job
