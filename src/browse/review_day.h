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

/// Both ends are kNoDay if it has no date, or if neither the index nor the cell settles its order.
inline DayRange days_of_review(const Batch& batch, std::size_t review) {
  const WrittenDate date = read_date_cell(batch.attribute(review, 0));
  const DateOrder order = batch.origin.date_order != DateOrder::kAuto ? batch.origin.date_order
                                                                      : date.orders().settled();
  if (order == DateOrder::kAuto && date.depends_on_order()) return {kNoDay, kNoDay};
  return date.days(order);
}

/// kNoDay unless that is just one day.
inline Day day_of_review(const Batch& batch, std::size_t review) {
  const DayRange days = days_of_review(batch, review);
  return days.first == days.last ? days.first : kNoDay;
}

}  // namespace plaudit
