#include "opinion/shift.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace plaudit {
namespace {

struct Level {
  double value;
  double reviews;
};

/// A review at a level is among the later ones with the log odds `base + slope * value`.
struct Tilt {
  double base;
  double slope;
};

/// The log likelihood of a tilt, and its first and second derivatives.
struct TiltFit {
  TiltFit(std::span<const Level> levels, double later, double sum, Tilt tilt)
      : likelihood(tilt.base * later + tilt.slope * sum), by_base(later), by_slope(sum) {
    for (const auto [value, reviews] : levels) {
      const double odds = tilt.base + tilt.slope * value;
      const double small = std::exp(-std::abs(odds));
      const double chance = (odds > 0 ? 1 : small) / (1 + small);
      const double weight = reviews * small / (1 + small) / (1 + small);
      likelihood -= reviews * (std::max(odds, 0.0) + std::log1p(small));
      by_base -= reviews * chance;
      by_slope -= reviews * chance * value;
      weights += weight;
      weighted_values += weight * value;
      weighted_squares += weight * value * value;
    }
  }

  double determinant() const {
    return weights * weighted_squares - weighted_values * weighted_values;
  }
  Tilt newton_step() const {
    return {(weighted_squares * by_base - weighted_values * by_slope) / determinant(),
            (weights * by_slope - weighted_values * by_base) / determinant()};
  }

  double likelihood;
  double by_base;
  double by_slope;
  double weights = 0;
  double weighted_values = 0;
  double weighted_squares = 0;
};

}  // namespace

double shift_between(std::span<const std::int64_t> earlier, std::span<const std::int64_t> later) {
  // Levels count from the lowest that occurs, in the steps between those that do.
  std::size_t lowest = 0;
  while (lowest < later.size() && earlier[lowest] + later[lowest] == 0) ++lowest;
  std::size_t step = 0;
  for (std::size_t at = lowest; at < later.size(); ++at) {
    if (earlier[at] + later[at] > 0) step = std::gcd(step, at - lowest);
  }
  if (step == 0) return 0;
  std::vector<Level> levels;
  double all = 0;
  double all_sum = 0;
  double count = 0;
  double sum = 0;
  for (std::size_t at = lowest; at < later.size(); at += step) {
    const Level level{static_cast<double>(levels.size()),
                      static_cast<double>(earlier[at] + later[at])};
    levels.push_back(level);
    all += level.reviews;
    all_sum += level.reviews * level.value;
    count += static_cast<double>(later[at]);
    sum += static_cast<double>(later[at]) * level.value;
  }
  constexpr double kHalfStep = 0.5;
  const double excess = sum - all_sum * count / all;
  if (std::abs(excess) <= kHalfStep) return 0;
  sum -= std::copysign(kHalfStep, excess);

  constexpr int kMostSteps = 100;
  constexpr double kSmallestGain = 1e-9;
  Tilt tilt{std::log(count / (all - count)), 0};
  const TiltFit level_fit(levels, count, sum, tilt);
  TiltFit fit = level_fit;
  double length = 1;
  for (int steps = 0; steps < kMostSteps; ++steps) {
    const Tilt move = fit.newton_step();
    if (move.base * fit.by_base + move.slope * fit.by_slope < kSmallestGain) break;
    const Tilt next{tilt.base + length * move.base, tilt.slope + length * move.slope};
    const TiltFit tried(levels, count, sum, next);
    const bool is_better = tried.likelihood > fit.likelihood && tried.determinant() > 0;
    if (is_better) std::tie(tilt, fit) = std::pair(next, tried);
    length = is_better ? 1 : length / 2;
  }
  const double root = std::sqrt(2 * (fit.likelihood - level_fit.likelihood));
  // Near no shift at all, the correction divides by almost nothing, and is of no account.
  constexpr double kLeastCorrected = 0.5;
  if (root < kLeastCorrected) return std::copysign(root, excess);
  const double scaled =
      2 * std::sinh(std::abs(tilt.slope) / 2) * std::sqrt(fit.determinant() / level_fit.weights);
  return std::copysign(std::max(0.0, root + std::log(scaled / root) / root), excess);
}

double chance_of(double shift) { return std::erfc(std::abs(shift) / std::sqrt(2.0)); }

double looks_among(std::size_t splits, std::int64_t reviews, double shift) {
  constexpr double kFewestOnSide = 5;
  const double stretch =
      2 * std::log(std::max(static_cast<double>(reviews) / kFewestOnSide - 1, 1.0));
  return std::clamp(2 + (shift * shift - 1) / 2 * stretch, 1.0,
                    std::max(static_cast<double>(splits), 1.0));
}

}  // namespace plaudit
