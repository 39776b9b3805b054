#include <fmt/format.h>

#include <algorithm>

#include "plaudit/error.h"
#include "plaudit/rank.h"
#include "rank/tally_table.h"

namespace plaudit {

void TallyTable::merge(const TallyTable& other, const Heartbeat& heartbeat) {
  labels_.add_names(other.labels_);
  for_each_number(
      other.ids_.size(), [&](std::size_t entity) { return other.ids_[entity]; },
      [&](std::size_t entity, std::uint32_t own) {
        heartbeat.beat();
        rows_.add(own, other.rows_, entity);
      });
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
