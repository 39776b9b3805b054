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

std::string_view EntityTable::name_of(std::string_view id) const {
  const std::vector<std::string>* names = column(kName);
  if (names == nullptr) return {};
  const std::uint32_t entity = ids.find(id);
  return entity != StringTable::kAbsent ? (*names)[entity] : std::string_view();
}

}  // namespace plaudit
