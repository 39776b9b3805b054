#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/large_array.h"
#include "plaudit/scorer.h"

namespace plaudit {

/// Inside the library a Tally is a flat row of integers, with points in millionths.
enum TallyColumn : std::size_t { kTotal, kReviews, kHits, kWords, kFirstCategory };

[[noreturn]] void throw_sum_out_of_range();

inline void add_checked(std::int64_t& sum, std::int64_t amount) {
  std::int64_t result = 0;
  if (__builtin_add_overflow(sum, amount, &result)) throw_sum_out_of_range();
  sum = result;
}

Tally tally_from_row(const std::int64_t* row, std::size_t category_count);

/// How many of a lexicon's categories have a cell in each entity's row: all, unless they are so
/// many that most would be zero. Then none has, and the entity has SparseSums.
constexpr std::size_t categories_in_row(std::size_t category_count) {
  return category_count <= 16 ? category_count : 0;
}

/// One entity's points in the categories that occur for it.
class SparseSums {
 public:
  void add(std::size_t category, std::int64_t points, std::size_t category_count);
  std::int64_t operator[](std::size_t category) const;
  /// It keeps its memory.
  void clear() {
    categories_.clear();
    sums_.clear();
  }

  /// Calls `visit(category, points)`, at least where the points are not zero.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (std::size_t at = 0; at < sums_.size(); ++at) {
      visit(is_full() ? at : categories_[at], sums_[at]);
    }
  }

 private:
  /// Once many categories occur, each has its own place, which spares the search.
  bool is_full() const { return sums_.size() != categories_.size(); }

  std::vector<std::uint16_t> categories_;  // Ascending; empty once it is full.
  std::vector<std::int64_t> sums_;
};

/// Where one entity's points are added up.
struct TallyRow {
  /// For a row that has a cell for every category.
  TallyRow(std::int64_t* own) : cells(own) {}
  TallyRow(std::int64_t* own, SparseSums* sums, std::size_t count)
      : cells(own), sparse(sums), category_count(count) {}

  /// `column` is kFirstCategory or later.
  void add_to_category(std::size_t column, std::int64_t points) const {
    if (sparse == nullptr) return add_checked(cells[column], points);
    sparse->add(column - kFirstCategory, points, category_count);
  }

  std::int64_t* cells;
  SparseSums* sparse = nullptr;
  std::size_t category_count = 0;
};

/// The tallies of entities that are numbered from 0. Memory follows the categories that occur.
class TallyRows {
 public:
  /// `extra_cells` end each row, and are summed like the rest.
  explicit TallyRows(std::size_t category_count, std::size_t extra_cells = 0)
      : category_count_(category_count),
        width_(kFirstCategory + categories_in_row(category_count) + extra_cells) {}

  std::size_t size() const { return size_; }
  /// New rows are zero.
  void grow_to(std::size_t size) {
    size_ = size;
    cells_.resize(size * width_);
    if (is_sparse()) sparse_.resize(size);
  }

  /// Starts again, with so many rows of zeros.
  void reset(std::size_t size);

  std::size_t width() const { return width_; }
  /// The rows, end to end.
  std::span<const std::int64_t> cells() const { return {cells_.begin(), cells_.end()}; }
  std::size_t memory_bytes() const { return cells_.memory_bytes(); }
  /// Empty if the categories are in the rows.
  std::span<const SparseSums> sparse() const { return sparse_; }

  /// These are valid until it grows.
  std::int64_t* row(std::size_t entity) { return &cells_[entity * width_]; }
  const std::int64_t* row(std::size_t entity) const { return &cells_[entity * width_]; }
  TallyRow operator[](std::size_t entity) {
    return {row(entity), is_sparse() ? &sparse_[entity] : nullptr, category_count_};
  }

  /// GCC drops a call that only prefetches, unless it is inlined first.
  [[gnu::always_inline]] void prefetch(std::size_t entity) const {
    __builtin_prefetch(row(entity));
    __builtin_prefetch(row(entity) + width_ - 1);
    if (is_sparse()) __builtin_prefetch(&sparse_[entity]);
  }

  /// The total, or a category's points.
  std::int64_t points(std::size_t entity, std::size_t column) const {
    return column == kTotal || !is_sparse() ? row(entity)[column]
                                            : sparse_[entity][column - kFirstCategory];
  }

  /// Adds a row of `other`, which has the same shape.
  void add(std::size_t entity, const TallyRows& other, std::size_t others_entity);
  /// Adds row `first + n` of `other` to that of `entities[n]`, for each n.
  void add_all(std::span<const std::uint32_t> entities, const TallyRows& other, std::size_t first);

  /// A *flat* row has a cell for every category, and then the extra cells.
  std::size_t flat_width() const { return width_ + (is_sparse() ? category_count_ : 0); }
  std::vector<std::int64_t> flat(std::size_t entity) const;
  void add_flat(std::size_t entity, const std::int64_t* flat);

 private:
  bool is_sparse() const { return categories_in_row(category_count_) != category_count_; }

  std::size_t category_count_;
  std::size_t width_;
  std::size_t size_ = 0;
  LargeArray<std::int64_t> cells_;
  std::vector<SparseSums> sparse_;
};

}  // namespace plaudit
