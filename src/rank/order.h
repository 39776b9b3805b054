#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "base/heartbeat.h"
#include "plaudit/breakdown.h"
#include "rank/tally_row.h"

namespace plaudit {

/// Tally rows end to end, wherever they are kept.
struct TallyView {
  std::span<const std::string> categories;
  std::span<const std::int64_t> cells;
  std::function<std::string_view(std::uint32_t entity)>
      id;                              ///< Asked only of entities near the cut.
  std::size_t extra_cells = 0;         ///< At the end of each row.
  std::span<const SparseSums> sparse;  ///< As TallyRows::sparse().

  static TallyView of(std::span<const std::string> categories, const TallyRows& rows,
                      std::function<std::string_view(std::uint32_t entity)> id);

  const std::int64_t* row(std::size_t entity) const { return &cells[entity * width()]; }
  std::size_t width() const {
    return kFirstCategory + categories_in_row(categories.size()) + extra_cells;
  }
  std::vector<Points> category_points(std::size_t entity) const;
};

/// A ranking whose tallies lack their categories, which could take far more room than all else.
struct LeanPart : RankingPart {
  std::vector<std::uint32_t> numbers;  ///< Of the listed entities, in `tallies`.
  const TallyView& tallies;
  std::int32_t period_number = 0;

  /// `place` is in the ranking.
  std::vector<Points> category_points(std::size_t place) const {
    return tallies.category_points(numbers[place]);
  }
  RankingPart with_categories() &&;
};

/// The one ranking routine: scores, cuts and orders.
LeanPart lean_rank(const TallyView& tallies, const RankOptions& options,
                   const Heartbeat& heartbeat = {});

/// The same with the categories.
Ranking rank(const TallyView& tallies, const RankOptions& options, const Heartbeat& heartbeat = {});

/// The column of a tally row that `options` rank by. Throws if they make no sense.
std::size_t ranked_column(std::span<const std::string> categories, const RankOptions& options);

/// Half away from zero; 0 if the divisor is.
std::int64_t rounded_quotient(__int128_t dividend, __int128_t divisor);

/// The order of ties: integers first, by value, and then the rest, by bytes.
bool id_before(std::string_view left, std::string_view right);

}  // namespace plaudit
