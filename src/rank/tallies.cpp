#include <fmt/format.h>

#include <algorithm>

#include "plaudit/error.h"
#include "plaudit/rank.h"
#include "rank/tally_table.h"

namespace plaudit {

void throw_sum_out_of_range() {
  throw Error("a sum is past the limit of 9.2 million million points; use smaller weights");
}

Tally tally_from_row(const std::int64_t* row, std::size_t category_count) {
  Tally tally{Points{row[kTotal]}, row[kReviews], row[kHits], row[kWords]};
  tally.categories.reserve(category_count);
  for (std::size_t category = 0; category < category_count; ++category) {
    tally.categories.push_back({row[kFirstCategory + category]});
  }
  return tally;
}

void TallyTable::merge(const TallyTable& other) {
  for_each_number(
      other.ids_.size(), [&](std::size_t entity) { return other.ids_[entity]; },
      [&](std::size_t entity, std::uint32_t own) {
        for (std::size_t column = 0; column < width_; ++column) {
          add_checked(row(own)[column], other.row(entity)[column]);
        }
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
  std::int64_t* row = table_->row(table_->insert(StringTable::Key(id)));
  add_checked(row[kTotal], tally.total.millionths);
  add_checked(row[kReviews], tally.reviews);
  add_checked(row[kHits], tally.hits);
  add_checked(row[kWords], tally.words);
  for (std::size_t category = 0; category < tally.categories.size(); ++category) {
    add_checked(row[kFirstCategory + category], tally.categories[category].millionths);
  }
}

const std::vector<std::string>& Tallies::categories() const { return table_->categories(); }
std::size_t Tallies::size() const { return table_->ids().size(); }
std::string_view Tallies::id(std::size_t entity) const { return table_->ids()[entity]; }
Tally Tallies::at(std::size_t entity) const {
  return tally_from_row(table_->row(entity), categories().size());
}

}  // namespace plaudit
