#include "rank/entity_labels.h"

#include <algorithm>

#include "engine/for_each_row.h"

namespace plaudit {

std::vector<Attribute> EntityLabels::attributes() {
  return {{.is_required = false, .is_name = true}, {.is_required = false, .is_rating = true}};
}

void EntityLabels::Columns::add_file(const ChosenHeader& file) {
  has_names |= file.attributes.at(kName).has_value();
  has_stars |= file.attributes.at(kRating).has_value();
  may_be_reviewers |= file.name_is_guess;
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

EntityTable read_entity_names(const Reviews& reviews, const RunOptions& run) {
  EntityLabels labels;
  const ScanRequest request{
      .may_be_one_entity = true,
      .attributes = EntityLabels::attributes(),
      .needs_text = false,
      .on_header = [&](const ChosenHeader& file) { labels.columns.add_file(file); }};
  for_each_row(reviews, request, {.threads = run.threads, .on_progress = run.on_progress},
               [&](const Batch& batch, std::size_t row) {
                 labels.add(batch.ids[row], batch.attribute(row, EntityLabels::kName));
               });
  EntityTable table{.asked = {std::string(EntityTable::kName)}, .is_final = true};
  std::vector<std::string> names;
  labels.for_each([&](std::string_view id, std::string_view) {
    if (table.ids.insert(id) == names.size()) names.emplace_back(labels.name_of(id));
  });
  table.columns.emplace_back(std::move(names));
  return table;
}

}  // namespace plaudit
