#include "rank/entity_labels.h"

#include <algorithm>

namespace plaudit {

std::vector<Attribute> EntityLabels::attributes() {
  return {{.is_required = false, .is_name = true}, {.is_required = false, .is_rating = true}};
}

void EntityLabels::Columns::add_file(const ChosenHeader& file) {
  const std::optional<std::size_t>& name = file.attributes.at(kName);
  has_names |= name.has_value();
  has_stars |= file.attributes.at(kRating).has_value();
  may_be_reviewers |= name && may_hold_reviewers_names(file.columns[*name].name);
}

void EntityLabels::add(std::string_view id, std::string_view name) {
  if (name.empty()) return;
  const std::uint32_t entity = ids_.insert(id);
  if (entity == names_.size()) names_.emplace_back(name);
  std::string& held = names_[entity];
  if (held == name) return;
  if (!second_name_) second_name_.emplace(id, std::max<std::string_view>(held, name));
  if (name < held) held = name;
}

std::string_view EntityLabels::name_of(std::string_view id) const {
  const std::uint32_t entity = ids_.find(id);
  if (entity == StringTable::kAbsent || (columns.may_be_reviewers && second_name_)) return {};
  return names_[entity];
}

}  // namespace plaudit
