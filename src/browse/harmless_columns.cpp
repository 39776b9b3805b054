#include "browse/harmless_columns.h"

#include <algorithm>
#include <optional>

#include "base/split.h"
#include "engine/for_each_row.h"
#include "input/columns.h"
#include "plaudit/error.h"

namespace plaudit {
namespace {

// Names match whatever their case, spaces and underscores.
constexpr std::string_view kOfReviews =
    "trip trip_type travel_type traveler_type traveller_type room_type "
    "version app_version review_created_version platform language country "
    "verified verified_purchase vine incentivized received_for_free recommended recommended_ind "
    "category brand variant department department_name division_name class_name "
    "hotel_name product_name app_name business_name restaurant_name listing_name";
constexpr std::string_view kOnlyOfEntities =
    "name city region area district neighborhood neighbourhood chain property_type stars";

std::vector<std::string> names_in(std::string_view list) {
  const std::vector<std::string_view> names = split(list, ' ');
  return {names.begin(), names.end()};
}

}  // namespace

std::vector<std::string> harmless_review_columns() { return names_in(kOfReviews); }

std::vector<std::string> harmless_entity_columns() {
  return names_in(std::string(kOfReviews).append(" ").append(kOnlyOfEntities));
}

bool is_among(const std::vector<std::string>& names, std::string_view column) {
  return std::ranges::count(names, name_key(column), name_key) > 0;
}

std::vector<std::string> columns_in_every_file(const Reviews& reviews,
                                               const std::vector<std::string>& names,
                                               const RunOptions& run) {
  struct NoneIsLeft : std::exception {};
  ScanRequest request{.needs_id = false};
  for (const std::string& name : names) {
    request.attributes.push_back({.name = name, .is_required = false});
  }
  std::optional<std::vector<std::string>> found;
  request.on_header = [&](const ChosenHeader& file) {
    std::vector<std::string> own;
    for (const std::optional<std::size_t>& place : file.attributes) {
      if (!place || place == file.id || file.columns[*place].is_group) continue;
      own.push_back(file.columns[*place].name);
    }
    if (!found) found = own;
    std::erase_if(*found, [&](const std::string& name) { return !is_among(own, name); });
    if (found->empty()) throw NoneIsLeft();
  };
  try {
    for_each_row(reviews, request, {.threads = run.threads, .on_progress = run.on_progress},
                 [](const Batch&, std::size_t) {});
  } catch (const NoneIsLeft&) {
    return {};
  } catch (const Error&) {
    return {};  // A fault in a column that nobody asked for must not stop the job.
  }
  return found.value_or(std::vector<std::string>());
}

}  // namespace plaudit
