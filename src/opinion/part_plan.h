// How `topics` and `problems` divide the reviews into periods and groups.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rank/part_tallies.h"

namespace plaudit {

struct PartPlan {
  std::optional<Period> per;
  std::string group_column;

  bool has_parts() const { return per || !group_column.empty(); }

  /// The group is then the last attribute.
  void ask_for(ScanRequest& request) const {
    if (!group_column.empty()) request.attributes.push_back({group_column});
    if (!per) return;
    request.needs_dates = true;
    request.period_of = [unit = *per](Day day) { return period_of(day, unit); };
  }

  /// With no id.
  PartKey key_of(const Batch& batch, std::size_t review) const {
    return {per ? period_of(batch.days[review], *per) : 0,
            group_column.empty() ? "" : batch.attribute(review, batch.attribute_columns - 1)};
  }

  std::string name_of(std::int32_t period) const { return per ? period_name(period, *per) : ""; }
};

}  // namespace plaudit
