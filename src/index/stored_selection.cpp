#include "index/stored_selection.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/messages.h"
#include "index/erasures.h"

namespace plaudit::index {
namespace {

enum SelectionPart : unsigned { kHasDays = 1, kHasEntities = 2 };

}  // namespace

std::optional<DayRange> overlap(const std::optional<DayRange>& one,
                                const std::optional<DayRange>& other) {
  if (!one || !other) return one ? one : other;
  return DayRange{std::max(one->first, other->first), std::min(one->last, other->last)};
}

StoredSelection StoredSelection::of(const Manifest& manifest, const std::string& path) {
  StoredSelection selection;
  const auto section = manifest.sections.find(kSelectionSection);
  if (section == manifest.sections.end()) return selection;
  ByteReader in(section->second.bytes, path);
  selection.where_.resize(in.count());
  for (std::string& condition : selection.where_) condition = in.text();
  const std::uint64_t parts = in.number(kHasDays | kHasEntities);
  if ((parts & kHasDays) != 0) selection.days_ = DayRange{in.fixed<Day>(), in.fixed<Day>()};
  if ((parts & kHasEntities) != 0) {
    selection.salt_ = in.fixed<std::uint64_t>();
    selection.entities_ = in.hashes();
  }
  in.require_end();
  return selection;
}

void StoredSelection::store_in(Manifest& manifest) const {
  if (where_.empty() && !days_ && !entities_) return;
  Bytes out;
  put_number(where_.size(), out);
  for (const std::string& condition : where_) put_text(condition, out);
  put_number((days_ ? kHasDays : 0U) | (entities_ ? kHasEntities : 0U), out);
  if (days_) {
    put_fixed(days_->first, out);
    put_fixed(days_->last, out);
  }
  if (entities_) {
    put_fixed(salt_, out);
    put_hashes(*entities_, out);
  }
  manifest.sections[kSelectionSection] = {.binds_writers = true, .bytes = std::move(out)};
}

void StoredSelection::narrow(const Filter& filter,
                             std::span<const std::optional<std::string>> columns,
                             const EntityTable* entities) {
  days_ = overlap(days_, filter.days());
  std::vector<bool> is_left_out(entities != nullptr ? entities->ids.size() : 0);
  for (std::size_t at = 0; at < columns.size(); ++at) {
    const Condition& condition = filter.conditions()[at];
    const std::optional<std::string>& own = columns[at];
    const auto* cells = entities != nullptr ? entities->column(condition.column()) : nullptr;
    if (own || cells == nullptr) {
      const std::string written = condition.on_column(own.value_or(condition.column()));
      if (std::ranges::count(where_, written) == 0) where_.push_back(written);
      continue;
    }
    for (std::size_t entity = 0; entity < is_left_out.size(); ++entity) {
      if (!condition.holds((*cells)[entity])) is_left_out[entity] = true;
    }
  }
  if (entities == nullptr) return;
  if (!entities_) salt_ = random_salt();
  std::vector<std::uint64_t> hashes;
  for (std::uint32_t entity = 0; entity < is_left_out.size(); ++entity) {
    const std::string_view id = entities->ids[entity];
    if (!is_left_out[entity] && has_entity(id)) hashes.push_back(chained(salt_, id));
  }
  std::ranges::sort(hashes);
  entities_ = std::move(hashes);
}

bool StoredSelection::has_entity(std::string_view id) const {
  return !entities_ || std::ranges::binary_search(*entities_, chained(salt_, id));
}

std::string StoredSelection::as_options() const {
  std::vector<std::string> options;
  options.reserve(where_.size());
  for (const std::string& condition : where_) options.push_back(option("where", condition));
  if (days_ && days_->first > kNoDay + 1) {
    options.push_back(option("since", iso_date(days_->first)));
  }
  if (days_ && days_->last < std::numeric_limits<Day>::max()) {
    options.push_back(option("until", iso_date(days_->last)));
  }
  if (entities_) options.push_back(option("entities"));
  return fmt::to_string(fmt::join(options, " "));
}

}  // namespace plaudit::index
