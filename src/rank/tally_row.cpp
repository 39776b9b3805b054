#include "rank/tally_row.h"

#include <algorithm>

#include "plaudit/error.h"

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

void SparseSums::add(std::size_t category, std::int64_t points, std::size_t category_count) {
  if (is_full()) return add_checked(sums_[category], points);
  if (points == 0) return;
  const auto at = std::ranges::lower_bound(categories_, category) - categories_.begin();
  if (at < std::ssize(categories_) && categories_[at] == category) {
    return add_checked(sums_[at], points);
  }
  if (sums_.capacity() == 0) {
    // Growing from one would take several allocations for nearly every entity.
    constexpr std::size_t kFirstRoom = 7;
    categories_.reserve(kFirstRoom);
    sums_.reserve(kFirstRoom);
  }
  categories_.insert(categories_.begin() + at, static_cast<std::uint16_t>(category));
  sums_.insert(sums_.begin() + at, points);
  if (4 * sums_.size() < category_count) return;
  std::vector<std::int64_t> all(category_count);
  for_each([&](std::size_t own, std::int64_t sum) { all[own] = sum; });
  *this = {};
  sums_ = std::move(all);
}

std::int64_t SparseSums::operator[](std::size_t category) const {
  if (is_full()) return sums_[category];
  const auto at = std::ranges::lower_bound(categories_, category);
  return at != categories_.end() && *at == category ? sums_[at - categories_.begin()] : 0;
}

void TallyRows::reset(std::size_t size) {
  for (SparseSums& sums : sparse_) sums.clear();
  cells_.resize(0);
  grow_to(size);
}

void TallyRows::add(std::size_t entity, const TallyRows& other, std::size_t others_entity) {
  std::int64_t* const cells = row(entity);
  const std::int64_t* const amounts = other.row(others_entity);
  const std::size_t width = width_;
  // Most rows have only the first columns, and a loop of a fixed length is unrolled.
  for (std::size_t column = 0; column < kFirstCategory; ++column) {
    add_checked(cells[column], amounts[column]);
  }
  for (std::size_t column = kFirstCategory; column < width; ++column) {
    add_checked(cells[column], amounts[column]);
  }
  if (!is_sparse()) return;
  other.sparse_[others_entity].for_each([&](std::size_t category, std::int64_t points) {
    sparse_[entity].add(category, points, category_count_);
  });
}

[[gnu::flatten]] void TallyRows::add_all(std::span<const std::uint32_t> entities,
                                         const TallyRows& other, std::size_t first) {
  constexpr std::size_t kAhead = 64;
  for (std::size_t n = 0; n < entities.size() + kAhead; ++n) {
    if (n < entities.size()) prefetch(entities[n]);
    if (n >= kAhead) add(entities[n - kAhead], other, first + n - kAhead);
  }
}

std::vector<std::int64_t> TallyRows::flat(std::size_t entity) const {
  std::vector<std::int64_t> cells(row(entity), row(entity) + width_);
  if (!is_sparse()) return cells;
  cells.insert(cells.begin() + kFirstCategory, category_count_, 0);
  sparse_[entity].for_each([&](std::size_t category, std::int64_t points) {
    cells[kFirstCategory + category] = points;
  });
  return cells;
}

void TallyRows::add_flat(std::size_t entity, const std::int64_t* flat) {
  const std::size_t sparse_count = flat_width() - width_;
  for (std::size_t column = 0; column < width_; ++column) {
    add_checked(row(entity)[column], flat[column + (column < kFirstCategory ? 0 : sparse_count)]);
  }
  for (std::size_t category = 0; category < sparse_count; ++category) {
    sparse_[entity].add(category, flat[kFirstCategory + category], category_count_);
  }
}

}  // namespace plaudit
