#include "rank/intervals.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

namespace plaudit {
namespace {

constexpr double kBorrowedFreedom = 15;
/// A fair score that the prior has pulled far still stands inside its interval, by this share of
/// it.
constexpr double kLeastMargin = 0.1;
constexpr double kLeastEntitiesToPull = 6;
/// Entities are taken to differ by at least this share of the variance of their reviews.
constexpr double kLeastDifference = 0.1;

double from_digits(const std::int64_t* digits) {
  return (static_cast<double>(digits[2]) * 0x1p32 + static_cast<double>(digits[1])) * 0x1p32 +
         static_cast<double>(digits[0]);
}

double square(double value) { return value * value; }

Points to_points(double millionths) {
  if (std::abs(millionths) > 0x1p62) throw_sum_out_of_range();
  return {std::llround(millionths)};
}

}  // namespace

double t_quantile(double freedom) {
  if (freedom < 2) return 12.706;
  if (freedom < 3) return 4.303;
  // The Cornish-Fisher series in 1 / freedom, which is within 0.004 from here on.
  const double x = 1 / freedom;
  return 1.959964 + x * (2.372271 + x * (2.822499 + x * (2.555850 + x * 1.589534)));
}

Spread::Sums Spread::sums_of(const std::int64_t* row) const {
  const std::int64_t* digits = row + moments_.first_cell;
  Sums sums{.reviews = static_cast<double>(row[kReviews]),
            .units = static_cast<double>(row[moments_.per_word ? kWords : kReviews]),
            .points = static_cast<double>(row[moments_.points_cell()])};
  if (sums.units == 0) return sums;
  const double ratio = sums.points / sums.units;
  const double squares = from_digits(digits);
  const double products = moments_.per_word ? from_digits(digits + Moments::kDigits) : sums.points;
  const double unit_squares =
      moments_.per_word ? from_digits(digits + 2 * Moments::kDigits) : sums.units;
  const double residuals = squares - 2 * ratio * products + square(ratio) * unit_squares;
  sums.residuals = residuals > 1e-12 * squares ? residuals : 0;  // Less is rounding.
  return sums;
}

Spread::Spread(const Moments& moments, std::span<const std::int64_t* const> rows,
               const Heartbeat& heartbeat)
    : moments_(moments) {
  std::vector<Sums> entities;
  entities.reserve(rows.size());
  for (const std::int64_t* row : rows) {
    if (const Sums sums = sums_of(row); sums.units > 0) entities.push_back(sums);
  }
  // Floating-point sums depend on their order, and that of the rows depends on the threads.
  std::ranges::sort(entities, heartbeat.beating(), [](const Sums& sums) {
    return std::tie(sums.reviews, sums.units, sums.points, sums.residuals);
  });
  double review_squares = 0;
  for (const Sums& sums : entities) {
    all_ = {all_.reviews + sums.reviews, all_.units + sums.units, all_.points + sums.points,
            all_.residuals + sums.residuals};
    within_freedom_ += sums.reviews - 1;
    within_units_ += (sums.reviews - 1) * sums.units / sums.reviews;
    review_squares += square(sums.reviews);
  }
  entity_count_ = static_cast<double>(entities.size());
  for (const Sums& sums : entities) {
    between_squares_ += sums.units * square(sums.points / sums.units - all_.points / all_.units);
  }
  if (entity_count_ < 2 || within_units_ == 0) return;
  entity_variance_ = (between_squares_ - (entity_count_ - 1) * all_.residuals / within_units_) /
                     (all_.reviews - review_squares / all_.reviews);
}

std::optional<Spread::Uncertainty> Spread::uncertainty(const std::int64_t* row) const {
  const Sums own = sums_of(row);
  if (own.units == 0) return std::nullopt;
  const double unit_size = own.units / own.reviews;
  const double own_freedom = own.reviews - 1;
  // What the others' reviews show. If they are too few for that, the differences between entities
  // count as noise too, which errs on the wide side.
  double freedom = within_freedom_ - own_freedom;
  double units = within_units_ - own_freedom * unit_size;
  double squares = std::max(0.0, all_.residuals - own.residuals);
  if (freedom < kBorrowedFreedom || squares == 0) {
    freedom += entity_count_ - 1;
    units += entity_count_ - 1;
    squares += between_squares_;
  }
  const double borrowed = std::min(freedom, kBorrowedFreedom);
  const double borrowed_squares = borrowed > 0 ? borrowed * unit_size * squares / units : 0;
  if (own.residuals + borrowed_squares == 0) return std::nullopt;
  const double variance = (own.residuals + borrowed_squares) / (own_freedom + borrowed);
  const double scale = own.reviews * square(unit_size);
  const Uncertainty blended{variance / scale, own_freedom + borrowed};
  constexpr double kUnlikeFactor = 2;
  if (own_freedom < 1 ||
      own.residuals * borrowed <= kUnlikeFactor * borrowed_squares * own_freedom) {
    return blended;
  }
  // Two reviews alone would give an interval too wide to tell anything.
  constexpr double kLeastFreedom = 2;
  return Uncertainty{own.residuals / own_freedom / scale, std::max(own_freedom, kLeastFreedom),
                     true};
}

std::optional<Interval> Spread::interval(const std::int64_t* row, Points score,
                                         const RankOptions& options) const {
  const std::optional<Uncertainty> mean = uncertainty(row);
  if (!mean) return std::nullopt;
  auto centre = static_cast<double>(score.millionths);
  double variance = mean->variance * (moments_.per_word ? square(1000) : 1);
  if (options.by == RankBy::kFair) {
    // A fair score is pulled towards the others by as much as the user's prior says. The interval
    // is pulled only as far as the data bear out: by how much entities do differ, and less for one
    // whose own reviews set it far apart.
    const Sums own = sums_of(row);
    centre = own.points / own.reviews;
    if (!mean->is_unlike_others && entity_count_ >= kLeastEntitiesToPull &&
        within_freedom_ >= kBorrowedFreedom) {
      const double distance = centre - all_.points / all_.reviews;
      const double usual = entity_variance_ * (entity_count_ + 1) / (entity_count_ - 3);
      const double difference =
          std::max({usual, kLeastDifference * variance * own.reviews, square(distance) - variance});
      const double pull = variance / (variance + difference);
      centre -= pull * distance;
      variance *= 1 - pull;
    }
  }
  const double reach = t_quantile(mean->freedom) * std::sqrt(variance);
  const double margin = kLeastMargin * reach;
  const auto shown = static_cast<double>(score.millionths);
  return Interval{to_points(std::min(shown - margin, centre - reach)),
                  to_points(std::max(shown + margin, centre + reach))};
}

}  // namespace plaudit
