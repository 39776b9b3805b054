#pragma once

#include "engine/scan.h"
#include "select/written_date.h"

namespace plaudit {

/// A scan that delivers each review's date and these columns. Unlike one that `needs_dates`, it
/// keeps the reviews that have none.
inline ScanRequest request_with_dates(const std::vector<std::string>& columns) {
  ScanRequest request{.needs_id = false, .attributes = {{.is_date = true, .is_required = false}}};
  for (const std::string& name : columns) request.attributes.push_back({name});
  return request;
}

inline constexpr std::size_t kFirstColumnAttribute = 1;

/// kNoDay if it has none, or if neither the index nor the cell settles the order of day and month.
inline Day day_of_review(const Batch& batch, std::size_t review) {
  const WrittenDate date = read_date_cell(batch.attribute(review, 0));
  const DateOrder order =
      batch.origin.date_order != DateOrder::kAuto ? batch.origin.date_order : date.proven_order();
  return order == DateOrder::kAuto && date.depends_on_order() ? kNoDay : date.day(order);
}

}  // namespace plaudit
