#include <fmt/format.h>

#include <utility>

#include "plaudit/error.h"
#include "plaudit/rank.h"
#include "rank/tally_table.h"

namespace plaudit {

void TallyTable::add_all(std::span<const std::string_view> keys, const TallyRows& rows,
                         std::size_t first) {
  std::vector<std::uint32_t> entities(keys.size());
  insert_all(keys, entities);
  rows_.add_all(entities, rows, first);
}

void TallyTable::merge(TallyTable other, const Heartbeat& heartbeat) {
  constexpr std::size_t kEntitiesAtOnce = 2048;
  if (ids_.size() < other.ids_.size()) {
    std::swap(ids_, other.ids_);
    std::swap(rows_, other.rows_);
  }
  std::vector<std::string_view> keys;
  for (std::uint32_t entity = 0; entity < other.ids_.size();) {
    const std::uint32_t first = entity;
    for (keys.clear(); entity < other.ids_.size() && keys.size() < kEntitiesAtOnce; ++entity) {
      heartbeat.beat();
      keys.push_back(other.ids_[entity]);
    }
    add_all(keys, other.rows_, first);
  }
}

Tallies::Tallies(std::vector<std::string> categories)
    : table_(std::make_unique<TallyTable>(std::move(categories))) {}
Tallies::Tallies(Tallies&&) noexcept = default;
Tallies& Tallies::operator=(Tallies&&) noexcept = default;
Tallies::~Tallies() = default;

void Tallies::add(std::string_view id, const Tally& tally) {
  if (tally.categories.size() != categories().size()) {
    throw Error(fmt::format("a tally has {} categories, not {}", tally.categories.size(),
                            categories().size()));
  }
  std::vector<std::int64_t> row = {tally.total.millionths, tally.reviews, tally.hits, tally.words};
  for (const Points points : tally.categories) row.push_back(points.millionths);
  table_->add(id, row.data());
}

const std::vector<std::string>& Tallies::categories() const { return table_->categories(); }
std::size_t Tallies::size() const { return table_->ids().size(); }
std::string_view Tallies::id(std::size_t entity) const { return table_->ids()[entity]; }
Tally Tallies::at(std::size_t entity) const {
  return tally_from_row(table_->rows().flat(entity).data(), categories().size());
}

}  // namespace plaudit
