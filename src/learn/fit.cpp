// Which weights make points follow the ratings? An example is one rated review, or one rated entity
// with its n reviews. Its predicted rating is its group's intercept plus its points, divided by the
// geometric mean of n and its length in average reviews. The weights minimise the sum of:
//
//   1. The squared error of each prediction, times n / (n + kReviewsForHalfWeight).
//   2. The same for the sum of an example's ratings, divided by their number, so that `total` fits.
//   3. Each weight's squared distance from its bound, times kPenalty, times the term's hits per
//      review plus kRareTermRate, times the share of the ratings in which the term has a weight.
//
// The bound keeps a term's sign. In its main category, the bound is kLeastWeight times the number
// of ratings; a term with no category shares that among all. In other categories the bound is 0,
// and a weight that stays there is left out. Nothing is negated, but a "[not]" row is weighed as a
// term of its own.
#include "learn/fit.h"

#include <algorithm>
#include <cmath>

#include "learn/least_squares.h"
#include "match/batch_matcher.h"
#include "rank/compiled_lexicon.h"

namespace plaudit {
namespace {

constexpr double kReviewsForHalfWeight = 100;
constexpr double kPenalty = 60;
constexpr double kRareTermRate = 0.001;  // Hits per review.
constexpr double kTotalFitShare = 1;     // The loss of the total, against that of the categories.
constexpr double kLeastWeight = 0.05;    // In standard deviations of the ratings.

double rating_deviation(Examples examples) {
  double squares = 0;
  const std::size_t columns = examples.front().ratings.size();
  const auto count = static_cast<double>(examples.size());
  for (std::size_t column = 0; column < columns; ++column) {
    double centre = 0;
    for (const Example& example : examples) centre += example.ratings[column] / count;
    for (const Example& example : examples) {
      squares += (example.ratings[column] - centre) * (example.ratings[column] - centre);
    }
  }
  return std::sqrt(squares / count / static_cast<double>(columns));
}

/// Fills each column with its term's hits, and returns each example's number of words.
std::vector<double> count_hits(Examples examples, std::span<const Candidate> candidates,
                               std::vector<LeastSquares::Column>& columns) {
  std::vector<Lexicon::Entry> entries;
  entries.reserve(candidates.size());
  for (const Candidate& candidate : candidates) {
    entries.push_back({candidate.term, Points::whole(candidate.roles.front().sign)});
  }
  const CompiledLexicon lexicon(Lexicon::from_entries(entries), {});
  // Each term's candidates stand together: its plain one, then its "[not]" one, or either alone.
  const Matcher& matcher = lexicon.text_matcher().matcher();
  std::vector<std::size_t> first_columns{0};
  for (const Term& term : matcher.terms()) {
    const bool has_both = term.rules.deniable && !term.rules.only_denied;
    first_columns.push_back(first_columns.back() + (has_both ? 2 : 1));
  }

  BatchMatcher batch_matcher(lexicon.text_matcher(), BatchMatcher::Counting::kMatchesAndWords);
  columns.resize(candidates.size());
  std::vector<double> words(examples.size());
  for (std::uint32_t row = 0; row < examples.size(); ++row) {
    batch_matcher.for_each_review(examples[row].batch(), [&](const ReviewMatches& review) {
      words[row] += review.word_count;
      for (const Match& match : review.matches) {
        const std::size_t column =
            match.denied ? first_columns[match.term + 1] - 1 : first_columns[match.term];
        std::vector<LeastSquares::Cell>& cells = columns[column].cells;
        if (cells.empty() || cells.back().row != row) cells.push_back({row, 0});
        ++cells.back().value;
      }
    });
  }
  return words;
}

std::vector<LeastSquares::Unknown> unknowns_of(const Candidate& candidate, double least_total) {
  const auto mains = std::ranges::count(candidate.roles, true, &Candidate::Role::is_main);
  std::vector<LeastSquares::Unknown> unknowns;
  unknowns.reserve(candidate.roles.size());
  for (const auto [rating, sign, is_main] : candidate.roles) {
    unknowns.push_back(
        {rating, sign, is_main ? sign * least_total / static_cast<double>(mains) : 0});
  }
  return unknowns;
}

LeastSquares make_problem(Examples examples, std::span<const Candidate> candidates,
                          double deviation) {
  LeastSquares problem{.target_count = examples.front().ratings.size()};
  const auto targets = static_cast<double>(problem.target_count);
  problem.coupling = kTotalFitShare / targets;
  const std::vector<double> words = count_hits(examples, candidates, problem.columns);

  std::vector<double> reviews;
  std::vector<std::uint32_t> groups;
  for (const Example& example : examples) {
    reviews.push_back(static_cast<double>(example.texts.size()));
    groups.push_back(example.group);
    problem.row_weights.push_back(reviews.back() / (reviews.back() + kReviewsForHalfWeight));
    problem.targets.insert(problem.targets.end(), example.ratings.begin(), example.ratings.end());
  }

  const double all_reviews = std::accumulate(reviews.begin(), reviews.end(), 0.0);
  const double words_per_review = std::accumulate(words.begin(), words.end(), 0.0) / all_reviews;
  for (std::size_t term = 0; term < candidates.size(); ++term) {
    LeastSquares::Column& column = problem.columns[term];
    double hits = 0;
    for (auto& [row, value] : column.cells) {
      hits += value;
      // Midway between hits per review and hits per word, so that the weights suit either order.
      value /= std::sqrt(reviews[row] * words[row] / words_per_review);
    }
    column.unknowns = unknowns_of(candidates[term], kLeastWeight * deviation * targets);
    // A term with few categories must carry its share of the total in those alone.
    column.penalty = kPenalty * (hits / all_reviews + kRareTermRate) *
                     static_cast<double>(column.unknowns.size()) / targets;
  }
  add_intercepts(problem, groups);
  return problem;
}

/// In millionths: the largest power of ten within a hundredth of the deviation.
std::int64_t rounding_step(double deviation) {
  std::int64_t step = 1;
  while (static_cast<double>(step) * 10 <= deviation * Points::kScale / 100) step *= 10;
  return step;
}

}  // namespace

std::vector<Lexicon::Entry> fit(Examples examples, std::span<const Candidate> candidates,
                                std::span<const std::string> categories) {
  const double deviation = rating_deviation(examples);
  const std::int64_t step = rounding_step(deviation);
  const double step_size = Points{step}.to_double();
  const auto weights = solve(make_problem(examples, candidates, deviation), step_size / 20);

  std::vector<std::pair<std::size_t, Lexicon::Entry>> rows;  // Each with its category's number.
  for (std::size_t term = 0; term < candidates.size(); ++term) {
    for (std::size_t at = 0; at < weights[term].size(); ++at) {
      const Candidate::Role& role = candidates[term].roles[at];
      const Points weight{std::llround(weights[term][at] / step_size) * step};
      if (role.is_main || weight != Points{}) {
        rows.push_back({role.rating, {candidates[term].term, weight, categories[role.rating]}});
      }
    }
  }
  // A "[not]" row has to stay with its term.
  if (std::ranges::none_of(candidates,
                           [](const Candidate& one) { return RowTerm(one.term).is_denial; })) {
    std::ranges::sort(rows, [](const auto& left, const auto& right) {
      return std::tie(left.first, right.second.weight, left.second.term) <
             std::tie(right.first, left.second.weight, right.second.term);
    });
  }
  std::vector<Lexicon::Entry> entries;
  entries.reserve(rows.size());
  for (auto& [category, entry] : rows) entries.push_back(std::move(entry));
  return entries;
}

}  // namespace plaudit
