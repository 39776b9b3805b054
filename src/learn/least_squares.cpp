#include "learn/least_squares.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <span>

namespace plaudit {
namespace {

constexpr int kMaxSweeps = 1000;

/// Coordinate descent. It suits this loss: a bound is one comparison, a step reads only one sparse
/// column, and it needs no matrix of terms by terms.
class Solver {
 public:
  explicit Solver(const LeastSquares& problem)
      : problem_(problem),
        residuals_(problem.targets),
        products_(problem.target_count),
        steps_(problem.target_count) {}

  /// Moves each of the column's weights to its best value. Returns the longest move.
  double improve(const LeastSquares::Column& column, std::span<double> weights) {
    const double norm = multiply_with_residuals(column);
    double product_sum = std::accumulate(products_.begin(), products_.end(), 0.0);
    double longest = 0;
    std::ranges::fill(steps_, 0);
    for (std::size_t at = 0; at < weights.size(); ++at) {
      const auto [target, sign, bound] = column.unknowns[at];
      const double slope = products_[target] + problem_.coupling * product_sum -
                           column.penalty * (weights[at] - bound);
      const double free = weights[at] + slope / (norm * (1 + problem_.coupling) + column.penalty);
      const double best = sign * (free - bound) > 0 ? free : bound;
      steps_[target] = best - weights[at];
      weights[at] = best;
      product_sum -= norm * steps_[target];
      longest = std::max(longest, std::abs(steps_[target]));
    }
    if (longest > 0) subtract_steps(column);
    return longest;
  }

 private:
  /// Fills products_, and returns the column's product with itself.
  double multiply_with_residuals(const LeastSquares::Column& column) {
    std::ranges::fill(products_, 0);
    double norm = 0;
    for (const auto [row, value] : column.cells) {
      const double weighted = problem_.row_weights[row] * value;
      norm += weighted * value;
      for (std::size_t target = 0; target < products_.size(); ++target) {
        products_[target] += weighted * residuals_[row * products_.size() + target];
      }
    }
    return norm;
  }

  void subtract_steps(const LeastSquares::Column& column) {
    for (const auto [row, value] : column.cells) {
      for (std::size_t target = 0; target < steps_.size(); ++target) {
        residuals_[row * steps_.size() + target] -= value * steps_[target];
      }
    }
  }

  const LeastSquares& problem_;
  std::vector<double> residuals_;
  std::vector<double> products_;
  std::vector<double> steps_;
};

}  // namespace

// With its best intercept, a group's loss is sum(weight r^2) - sum(weight r)^2 / sum(weight). The
// second part is one more row, of weighted sums, with a negative weight. Subtracting the group's
// means instead would make every column dense.
void add_intercepts(LeastSquares& problem, const std::vector<std::uint32_t>& groups) {
  const auto rows = static_cast<std::uint32_t>(groups.size());
  const std::size_t width = problem.target_count;
  std::vector<double>& weights = problem.row_weights;
  weights.resize(rows + std::ranges::max(groups) + 1);
  problem.targets.resize(weights.size() * width);
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t sums = rows + groups[row];
    weights[sums] += weights[row];
    for (std::size_t target = 0; target < width; ++target) {
      problem.targets[sums * width + target] +=
          weights[row] * problem.targets[row * width + target];
    }
  }
  for (double& weight : std::span(weights).subspan(rows)) weight = weight > 0 ? -1 / weight : 0;

  for (LeastSquares::Column& column : problem.columns) {
    std::map<std::uint32_t, double> sums;
    for (const auto [row, value] : column.cells) sums[rows + groups[row]] += weights[row] * value;
    for (const auto& [row, value] : sums) column.cells.push_back({row, value});
  }
}

std::vector<std::vector<double>> solve(const LeastSquares& problem, double tolerance) {
  std::vector<std::vector<double>> weights;
  weights.reserve(problem.columns.size());
  for (const LeastSquares::Column& column : problem.columns) {
    weights.emplace_back(column.unknowns.size());
  }
  Solver solver(problem);
  for (int sweep = 0; sweep < kMaxSweeps; ++sweep) {
    double longest = 0;
    for (std::size_t column = 0; column < weights.size(); ++column) {
      longest = std::max(longest, solver.improve(problem.columns[column], weights[column]));
    }
    if (longest <= tolerance) break;
  }
  return weights;
}

}  // namespace plaudit
