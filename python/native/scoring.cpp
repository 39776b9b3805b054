#include <cstdint>
#include <utility>

#include "binding.h"
#include "columns.h"
#include "plaudit/explain.h"
#include "plaudit/rank.h"

namespace plaudit::python {
namespace {

using enum Column::Type;

Columns rank_reviews(const Reviews& reviews, const Scorer& scorer, const RankOptions& options,
                     Run& run) {
  return to_columns(rank(reviews, scorer, options, run.options()));
}

Columns score_reviews(const Reviews& reviews, const Scorer& scorer,
                      const std::vector<std::string>& kept, Run& run) {
  Columns columns(followed_by(followed_by({{"row", kInteger},
                                           {"id", kText},
                                           {"total", kPoints},
                                           {"hits", kInteger},
                                           {"words", kInteger}},
                                          scorer.categories(), kPoints),
                              kept, kText));
  std::vector<Cell> row;
  const auto sink = [&](std::span<const ScoredReview> batch) {
    for (const ScoredReview& review : batch) {
      row = {review.row, id_cell(review.id), review.total, review.hits, review.words};
      row.insert(row.end(), review.categories.begin(), review.categories.end());
      row.insert(row.end(), review.kept.begin(), review.kept.end());
      columns.write(row);
    }
  };
  score(reviews, scorer, sink, run.options());
  return columns;
}

/// A row for each term, ending in its number of quotations; and a row for each quotation.
std::pair<Columns, Columns> explain_entity(const Reviews& reviews, const Scorer& scorer,
                                           std::string_view id, const std::string& category,
                                           std::size_t most_quotations, Run& run) {
  Columns terms({{"term", kText},
                 {"negated", kInteger},
                 {"count", kInteger},
                 {"points", kPoints},
                 {"quotations", kInteger}});
  Columns quotations({{"row", kInteger},
                      {"column", kInteger},
                      {"begin", kInteger},
                      {"end", kInteger},
                      {"before", kText},
                      {"hit", kText},
                      {"after", kText}});
  const Explanation explanation =
      explain(reviews, scorer, id, {category, most_quotations}, run.options());
  for (const TermEvidence& term : explanation.terms) {
    terms.write({term.term, term.negated, term.count, term.points, term.quotations.size()});
    for (const Quotation& q : term.quotations) {
      quotations.write({q.row, q.column, q.begin, q.end, q.before, q.hit, q.after});
    }
  }
  return {std::move(terms), std::move(quotations)};
}

// Partial tallies travel between machines as an id and integers that can simply be summed: total,
// reviews, hits, words and then the categories, with points in millionths.

Columns tally_reviews(const Reviews& reviews, const Scorer& scorer, Run& run) {
  Columns columns(followed_by({{"id", kText},
                               {"total", kInteger},
                               {"reviews", kInteger},
                               {"hits", kInteger},
                               {"words", kInteger}},
                              scorer.categories(), kInteger));
  const Tallies tallies = tally(reviews, scorer, run.options());
  std::vector<Cell> row;
  for (std::size_t entity = 0; entity < tallies.size(); ++entity) {
    const Tally tally = tallies.at(entity);
    row = {tallies.id(entity), tally.total, tally.reviews, tally.hits, tally.words};
    row.insert(row.end(), tally.categories.begin(), tally.categories.end());
    columns.write(row);
  }
  return columns;
}

void add_tallies(Tallies& tallies, const std::vector<std::string>& ids,
                 const std::vector<std::vector<std::int64_t>>& columns) {
  for (std::size_t row = 0; row < ids.size(); ++row) {
    const auto cell = [&](std::size_t column) { return columns.at(column).at(row); };
    Tally tally{Points{cell(0)}, cell(1), cell(2), cell(3)};
    for (std::size_t column = 4; column < columns.size(); ++column) {
      tally.categories.push_back({cell(column)});
    }
    tallies.add(ids[row], tally);
  }
}

}  // namespace

void bind_scoring(nb::module_& module) {
  nb::enum_<RankBy>(module, "RankBy")
      .value("total", RankBy::kTotal)
      .value("mean", RankBy::kMean)
      .value("rate", RankBy::kRate)
      .value("fair", RankBy::kFair);
  nb::class_<RankOptions>(module, "RankOptions")
      .def(nb::init<>())
      .def_rw("by", &RankOptions::by)
      .def_rw("top", &RankOptions::top)
      .def_rw("min_reviews", &RankOptions::min_reviews)
      .def_rw("category", &RankOptions::category)
      .def("set_prior", [](RankOptions& options, std::int64_t prior) { options.prior = {prior}; });
  nb::class_<Tallies>(module, "Tallies")
      .def(nb::init<std::vector<std::string>>())
      .def("add", &add_tallies)
      .def("rank", [](const Tallies& tallies, const RankOptions& options) {
        return to_columns(rank(tallies, options));
      });

  module.def("rank", &rank_reviews, WithoutGil());
  module.def("score", &score_reviews, WithoutGil());
  module.def("explain", &explain_entity, WithoutGil());
  module.def("tally", &tally_reviews, WithoutGil());
}

}  // namespace plaudit::python
