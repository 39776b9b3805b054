#include "jobs/review_jobs.h"

#include "engine/scan.h"
#include "jobs/reading.h"

namespace plaudit::jobs {

using enum Column::Type;

void run_score(const Options& call, const Scorer& scorer, const Reviews& reviews,
               const RunOptions& run, RowTarget& target) {
  const std::vector<Column> own{{"row", kInteger},
                                {"id", kText},
                                {"total", kPoints},
                                {"hits", kInteger},
                                {"words", kInteger}};
  Table table(
      target,
      followed_by(followed_by(own, scorer.categories(), kPoints), call.texts(kKeepFlag), kText),
      entity_table(reviews, run));
  std::vector<Cell> row;
  const auto write = [&](std::span<const ScoredReview> batch) {
    for (const ScoredReview& review : batch) {
      row = {review.row, text_or_null(review.id), review.total, review.hits, review.words};
      row.insert(row.end(), review.categories.begin(), review.categories.end());
      row.insert(row.end(), review.kept.begin(), review.kept.end());
      table.write(row);
    }
    table.flush();
  };
  score(reviews, scorer, write, run);
}

std::vector<Column> term_columns(Column::Type negated) {
  return {{"term", kText}, {"negated", negated}, {"count", kInteger}, {"points", kPoints}};
}

std::vector<Cell> term_cells(const TermEvidence& term, Cell negated) {
  return {term.term, negated, term.count, term.points};
}

std::vector<Column> quotation_columns() {
  return {{"row", kInteger}, {"column", kInteger}, {"begin", kInteger}, {"end", kInteger},
          {"before", kText}, {"hit", kText},       {"after", kText}};
}

std::vector<Cell> quotation_cells(const Quotation& quotation) {
  const auto& [row, column, begin, end, before, hit, after] = quotation;
  return {row, column, begin, end, before, hit, after};
}

}  // namespace plaudit::jobs
