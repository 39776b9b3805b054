#pragma once

#include <optional>

#include "rank/part_tallies.h"

namespace plaudit {

/// What `changes` asks first: each entity's tally before and after a day or, with none, in each
/// period.
struct PeriodPlan {
  std::optional<Day> split;
  Period per = Period::kMonth;
};

/// Its rows have the moments, and count the reviews at each level of discontent.
PartRanker period_ranker(const Scorer& scorer, const PeriodPlan& plan);

}  // namespace plaudit
