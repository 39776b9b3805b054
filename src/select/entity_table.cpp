#include "select/entity_table.h"

#include <algorithm>

#include "input/columns.h"

namespace plaudit {

const std::vector<std::string>* EntityTable::column(std::string_view name) const {
  auto found = std::ranges::find(asked, name);
  // Any other table has been asked for each spelling that is in use.
  if (found == asked.end() && is_final) found = std::ranges::find(asked, name_key(name), name_key);
  if (found == asked.end()) return nullptr;
  const std::optional<std::vector<std::string>>& cells = columns[found - asked.begin()];
  return cells ? &*cells : nullptr;
}

EntityTable EntityTable::only(const std::vector<std::string>& names) const {
  EntityTable table{.file = file, .ids = ids, .is_final = true};
  for (const std::string& name : names) {
    if (const std::vector<std::string>* cells = column(name)) {
      table.asked.push_back(name);
      table.columns.emplace_back(*cells);
    }
  }
  return table;
}

EntityTable EntityTable::only_entity(std::string_view id) const {
  EntityTable table{.file = file, .is_final = true};
  table.ids.insert(id);
  for (const std::string& name : asked) {
    if (column(name) == nullptr) continue;
    table.asked.push_back(name);
    table.columns.emplace_back(std::vector{std::string(cell(id, name))});
  }
  return table;
}

std::string_view EntityTable::cell(std::string_view id, std::string_view column_name) const {
  const std::vector<std::string>* cells = column(column_name);
  if (cells == nullptr) return {};
  const std::uint32_t entity = ids.find(id);
  return entity != StringTable::kAbsent ? (*cells)[entity] : std::string_view();
}

}  // namespace plaudit
