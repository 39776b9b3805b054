// How sure is a mean of three reviews? Their own spread says little: three that happen to agree
// would give an interval of no width. So an entity's variance is blended with that of all the
// entities, as if it had kBorrowedFreedom more reviews like theirs, and Student's t does the rest.
// But one whose reviews differ far more than the others' gets the wider interval that they alone
// give. A rate is a ratio of points to words, and a mean is the same with one "word" a review.
//
// All of it comes from sums of integers, so any split of the input gives the same interval.
// tests/rank/breakdown_test.cpp checks how often the intervals hold the truth.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "base/heartbeat.h"
#include "plaudit/breakdown.h"
#include "rank/tally_row.h"

namespace plaudit {

/// Sorts reviews by discontent. Those with `top` points or more are at level 0, and each `step`
/// below that is one level more, up to the last.
struct Levels {
  std::int64_t top = 0;
  std::int64_t step = 1;
  std::size_t count = 0;

  std::size_t of(std::int64_t points) const {
    const auto last = static_cast<std::int64_t>(count) - 1;
    return (top - std::clamp(points, top - last * step, top) + step - 1) / step;
  }
};

/// The sums of squares and products that an interval needs. Each takes three cells of a tally row,
/// as digits in base 2^32 with room to carry, so that rows still add up cell by cell, on Spark too.
/// The sum of the points follows, since their category may have no cell in the row, and then a
/// count for each level.
struct Moments {
  static constexpr std::size_t kDigits = 3;

  std::size_t points_column;  ///< Of the tally row.
  std::size_t first_cell;
  bool per_word;
  Levels levels;

  std::size_t points_cell() const { return first_cell + (per_word ? 3 * kDigits : kDigits); }
  std::size_t end_cell() const { return points_cell() + 1 + levels.count; }
  std::size_t cell_count() const { return end_cell() - first_cell; }

  void add_review(std::int64_t points, std::int64_t words, std::int64_t* row) const {
    add_checked(row[points_cell()], points);
    if (levels.count > 0) ++row[points_cell() + 1 + levels.of(points)];
    add_product(points, points, row + first_cell);
    if (!per_word) return;
    add_product(points, words, row + first_cell + kDigits);
    add_product(words, words, row + first_cell + 2 * kDigits);
  }

 private:
  static void add_product(std::int64_t left, std::int64_t right, std::int64_t* digits) {
    const __int128_t product = static_cast<__int128_t>(left) * right;
    add_checked(digits[0], static_cast<std::uint32_t>(product));
    add_checked(digits[1], static_cast<std::uint32_t>(product >> 32));
    add_checked(digits[2], static_cast<std::int64_t>(product >> 64));
  }
};

/// The 97.5th percentile of Student's t.
double t_quantile(double freedom);

/// What the entities of one ranking tell about the spread of reviews.
class Spread {
 public:
  /// The variance of an entity's mean or rate, in millionths squared.
  struct Uncertainty {
    double variance;
    double freedom;
    bool is_unlike_others = false;  ///< Its reviews differ far more than theirs.
  };

  Spread(const Moments& moments, std::span<const std::int64_t* const> rows,
         const Heartbeat& heartbeat);

  /// Unset if no reviews differ.
  std::optional<Uncertainty> uncertainty(const std::int64_t* row) const;
  std::optional<Interval> interval(const std::int64_t* row, Points score,
                                   const RankOptions& options) const;

 private:
  struct Sums {
    double reviews = 0;
    double units = 0;  ///< Reviews or words.
    double points = 0;
    double residuals = 0;  ///< The sum of squares around its own mean or rate.
  };

  Sums sums_of(const std::int64_t* row) const;

  Moments moments_;
  Sums all_;
  double within_freedom_ = 0;
  double within_units_ = 0;  // The freedom, weighted by the size of the reviews.
  double between_squares_ = 0;
  double entity_count_ = 0;
  double entity_variance_ = 0;  // Of the entities' true means.
};

}  // namespace plaudit
