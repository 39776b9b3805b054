#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/string_table.h"

namespace plaudit {

/// The columns of a table of entities that a job asked for, and that it has.
struct EntityTable {
  static constexpr std::string_view kName = "name";

  std::string file;
  std::vector<std::string> asked;
  StringTable ids;
  /// For each that was asked for, a cell for each id; unset if there is no such column.
  std::vector<std::optional<std::vector<std::string>>> columns;
  /// If so, the file is never read again, and counts as having no other columns.
  bool is_final = false;

  /// Null if there is no such column.
  const std::vector<std::string>* column(std::string_view name) const;
  /// A final table with only these columns.
  EntityTable only(const std::vector<std::string>& names) const;
  /// A final table with only this entity.
  EntityTable only_entity(std::string_view id) const;

  /// Empty if it has none.
  std::string_view cell(std::string_view id, std::string_view column_name) const;
  std::string_view name_of(std::string_view id) const { return cell(id, kName); }
};

}  // namespace plaudit
