#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

#include "classic/sorted_runs.h"

namespace plaudit::classic {

/// Sums whole points by hotel, for any number of hotels. A hash table holds `capacity` of them, and
/// is emptied into a temporary file whenever it is full.
class HotelTotals {
 public:
  explicit HotelTotals(std::size_t capacity = std::size_t{1} << 20);

  void add(std::int64_t id, std::int64_t points);
  void prefetch(std::int64_t id) const { __builtin_prefetch(&slots_[home_of(id)]); }

  /// Calls `emit` with the best `k` ids: highest total first, then smallest id.
  void best(std::uint64_t k, const std::function<void(std::int64_t)>& emit) &&;

 private:
  /// No input is long enough to reach this total.
  static constexpr std::int64_t kUnused = std::numeric_limits<std::int64_t>::min();

  struct Hotel {
    std::int64_t id = 0;
    std::int64_t total = kUnused;
  };
  struct ById {
    bool operator()(const Hotel& left, const Hotel& right) const { return left.id < right.id; }
  };
  struct ByRank {
    bool operator()(const Hotel& left, const Hotel& right) const {
      return left.total != right.total ? left.total > right.total : left.id < right.id;
    }
  };

  std::size_t home_of(std::int64_t id) const {
    return static_cast<std::uint64_t>(id) * 0x9E3779B97F4A7C15 >>
           std::countl_zero(slots_.size() - 1);
  }
  Hotel& slot_of(std::int64_t id);
  void make_room();
  /// Leaves slots_ a plain list.
  void sort_slots();

  std::size_t capacity_;
  std::size_t used_ = 0;
  std::vector<Hotel> slots_;
  SortedRuns<Hotel, ById> spilled_;
};

}  // namespace plaudit::classic
