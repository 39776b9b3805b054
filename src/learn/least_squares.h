#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace plaudit {

/// Several ridge regressions on one sparse matrix X, one for each target. With residuals
/// r[row][target] = targets[row][target] - (X w)[row][target], the loss is
///
///     sum over rows of row_weight * (sum of r^2 + coupling * (sum of r)^2)
///       + sum over unknowns of penalty * (w - bound)^2
///
/// where the inner sums go over the targets. The coupling makes the sum of the predictions fit too.
struct LeastSquares {
  struct Cell {
    std::uint32_t row;
    double value;
  };

  /// A column's weight for one target. For a target with no unknown, its weight is 0.
  struct Unknown {
    std::size_t target;
    int sign;  ///< The weight is at least `bound` if 1, at most `bound` if -1, and `bound` if 0.
    double bound;
  };

  struct Column {
    std::vector<Cell> cells;
    std::vector<Unknown> unknowns;
    double penalty = 0;  ///< Above 0.
  };

  std::size_t target_count = 1;
  double coupling = 0;
  std::vector<double> row_weights;
  std::vector<double> targets;  ///< Row by row.
  std::vector<Column> columns;
};

/// Gives each group of rows a free intercept; `groups` has a number for each row.
void add_intercepts(LeastSquares& problem, const std::vector<std::uint32_t>& groups);

/// The weights, by column and unknown. Stops when a sweep moves none by more than `tolerance`.
std::vector<std::vector<double>> solve(const LeastSquares& problem, double tolerance);

}  // namespace plaudit
