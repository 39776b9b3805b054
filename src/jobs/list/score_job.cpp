#include <array>

#include "jobs/job.h"
#include "jobs/reading.h"
#include "jobs/terms.h"

namespace plaudit::jobs::score_job {
namespace {

using enum Column::Type;

void add_approval(const ScoredReview& review, std::vector<Cell>& row) {
  constexpr std::array kSides = {"none", "praise", "complaint", "mixed"};
  row.insert(row.end(),
             {kSides.at(static_cast<std::size_t>(review.side)),
              review.is_left_out ? Cell() : Cell(review.total.millionths / Points::kScale),
              review.language});
}

void add_points(const ScoredReview& review, std::vector<Cell>& row) {
  if (review.is_left_out) return row.resize(row.size() + 3 + review.categories.size());
  row.insert(row.end(), {review.total, review.hits, review.words});
  row.insert(row.end(), review.categories.begin(), review.categories.end());
}

void run(Call& call) {
  const Scorer scorer = call.scorer();
  const bool is_reader = scorer.is_reader();
  Table table =
      call.table(followed_by(followed_by(is_reader ? call.job.columns : call.job.other_columns,
                                         scorer.categories(), kPoints),
                             call.options.texts(kKeepFlag), kText));
  std::vector<Cell> row;
  const auto write = [&](std::span<const ScoredReview> batch) {
    for (const ScoredReview& review : batch) {
      row = {review.row, text_or_null(review.id)};
      is_reader ? add_approval(review, row) : add_points(review, row);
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
          .usage = "[FILE... | INDEX] [TERMS]",
          .summary = "Give each review its side and approval, or its points",
          .description =
              "Prints row, id, side, approval and language for each review, in input order, then "
              "each --keep. side is praise, complaint, mixed or none, and approval runs from 0 to "
              "100. Reviews need no id.\n"
              "With terms, prints row, id, total, hits and words, then a column for each category.",
          .examples = {"plaudit score reviews.csv --keep stars -o scores.csv",
                       "plaudit score reviews.csv --lexicon hotels"},
          .section = Section::kPoints,
          .place = 20,
          .own_groups = {term_and_about_flags(), {"Columns", {&kKeepFlag}}},
          .columns = {{"row", kInteger}, {"id"}, {"side"}, {"approval", kInteger}, {"language"}},
          .other_columns = {{"row", kInteger},
                            {"id"},
                            {"total", kPoints},
                            {"hits", kInteger},
                            {"words", kInteger}},
          .is_served = false,
          .sharing = Sharing::kRows,
          .run = run};
}

}  // namespace plaudit::jobs::score_job
