#include "learn/agreement.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "plaudit/scorer.h"

namespace plaudit {
namespace {

// An entity's mean rating says little until it has some reviews.
constexpr std::size_t kEnoughReviews = 10;
constexpr std::ptrdiff_t kEnoughEntities = 10;

/// Replaces one member of each comparison with its rank, less the mean rank.
void replace_with_ranks(std::vector<Comparison>& comparisons, double Comparison::*member) {
  std::ranges::sort(comparisons, {}, member);
  for (auto first = comparisons.begin(); first != comparisons.end();) {
    const auto end =
        std::ranges::upper_bound(first, comparisons.end(), (*first).*member, {}, member);
    const auto rank =
        static_cast<double>((first - comparisons.begin()) - (comparisons.end() - end));
    for (; first != end; ++first) (*first).*member = rank / 2;
  }
}

/// Sums over an entity's reviews: one for each rating column, then one for all together.
struct EntitySums {
  std::uint32_t group = 0;
  std::size_t reviews = 0;
  std::vector<double> points;
  std::vector<double> ratings;
};

std::vector<EntitySums> add_up(Examples examples, const Scorer& scorer,
                               std::span<const std::string> categories) {
  std::vector<EntitySums> entities;
  const std::vector<double> zeros(categories.size() + 1);
  for (std::size_t at = 0; at < examples.size(); ++at) {
    const Example& example = examples[at];
    if (at == 0 || example.entity != examples[at - 1].entity) {
      entities.push_back({example.group, 0, zeros, zeros});
    }
    EntitySums& sums = entities.back();
    for (const std::string& text : example.texts) {
      const Tally tally = scorer.score(text);
      ++sums.reviews;
      for (std::size_t own = 0; own < tally.categories.size(); ++own) {
        const auto column = std::ranges::find(categories, scorer.categories()[own]);
        sums.points[column - categories.begin()] += tally.categories[own].to_double();
      }
      for (std::size_t column = 0; column < categories.size(); ++column) {
        sums.ratings[column] += example.ratings[column];
      }
      sums.points.back() += tally.total.to_double();
      sums.ratings.back() += mean(example.ratings);
    }
  }
  return entities;
}

std::optional<double> correlate(std::span<const EntitySums> entities, std::size_t column) {
  std::vector<Comparison> comparisons;
  for (const EntitySums& sums : entities) {
    // Rounded, so that equal means tie however they were added up.
    const auto per_review = [&](double sum) {
      return std::round(sum / static_cast<double>(sums.reviews) * Points::kScale);
    };
    comparisons.push_back(
        {sums.group, per_review(sums.points[column]), per_review(sums.ratings[column])});
  }
  return rank_correlation(comparisons);
}

}  // namespace

std::optional<double> rank_correlation(std::span<const Comparison> comparisons) {
  std::map<std::uint32_t, std::vector<Comparison>> groups;
  for (const Comparison& comparison : comparisons) groups[comparison.group].push_back(comparison);

  double sum = 0;
  double size = 0;
  for (auto& [number, group] : groups) {
    replace_with_ranks(group, &Comparison::points);
    replace_with_ranks(group, &Comparison::rating);
    double products = 0;
    double point_squares = 0;
    double rating_squares = 0;
    for (const Comparison& ranks : group) {
      products += ranks.points * ranks.rating;
      point_squares += ranks.points * ranks.points;
      rating_squares += ranks.rating * ranks.rating;
    }
    if (group.size() < 3 || rating_squares == 0) continue;
    const auto own_size = static_cast<double>(group.size());
    if (point_squares > 0) sum += own_size * products / std::sqrt(point_squares * rating_squares);
    size += own_size;
  }
  return size > 0 ? std::optional(sum / size) : std::nullopt;
}

std::optional<Agreement> measure_agreement(Examples held_out,
                                           const std::vector<Lexicon::Entry>& entries,
                                           std::span<const std::string> categories) {
  const Scorer scorer(Lexicon::from_entries(entries));
  std::vector<EntitySums> entities = add_up(held_out, scorer, categories);

  Agreement agreement;
  const auto has_few = [](const EntitySums& sums) { return sums.reviews < kEnoughReviews; };
  if (std::ssize(entities) - std::ranges::count_if(entities, has_few) >= kEnoughEntities) {
    std::erase_if(entities, has_few);
    agreement.min_reviews = kEnoughReviews;
  }
  agreement.compared = entities.size();
  const std::optional<double> overall = correlate(entities, categories.size());
  if (!overall) return std::nullopt;
  agreement.overall = *overall;
  for (std::size_t column = 0; column < categories.size() && categories.size() > 1; ++column) {
    agreement.categories.push_back(correlate(entities, column).value_or(0));
  }
  return agreement;
}

}  // namespace plaudit
