#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "base/temporary_file.h"

namespace plaudit::classic {

struct Hotel {
  /// No input is long enough to reach this total.
  static constexpr std::int64_t kUnused = std::numeric_limits<std::int64_t>::min();

  std::int64_t id = 0;
  std::int64_t total = kUnused;
};

/// Sums whole points by hotel, for any number of hotels. A hash table holds `capacity` of them, and
/// is emptied into a temporary file whenever it is full, in buckets by the hash's top bits. At the
/// end, each bucket is summed in the same way by the bits that follow, so ids are never sorted.
class HotelTotals {
 public:
  explicit HotelTotals(std::size_t capacity = std::size_t{1} << 20);

  /// Each part's total is added to its hotel's.
  void add(std::span<const Hotel> parts);

  /// Calls `emit` with the best `k` ids: highest total first, then smallest id.
  void best(std::uint64_t k, const std::function<void(std::int64_t)>& emit) &&;

 private:
  using Visit = std::function<void(std::span<const Hotel>)>;

  /// No two ids have the same hash, so buckets within buckets come down to one hotel.
  std::uint64_t hash_of(std::int64_t id) const {
    return std::rotl(static_cast<std::uint64_t>(id) * 0x9E3779B97F4A7C15, shared_bits_);
  }
  std::size_t home_of(std::int64_t id) const {
    return hash_of(id) >> std::countl_zero(slots_.size() - 1);
  }
  Hotel& slot_of(std::int64_t id);
  void grow();
  /// Moves the hotels to the first slots, which leaves no hash table.
  std::span<Hotel> pack();
  void spill();
  /// Visits every hotel once, in no useful order, and starts afresh.
  void drain(const Visit& visit);

  std::size_t capacity_;
  int bucket_bits_;
  int shared_bits_ = 0;  // The hashes of a bucket's hotels all start alike.
  std::size_t used_ = 0;
  std::vector<Hotel> slots_;  // At most half are used.

  struct Spill {
    std::uint64_t offset;
    std::vector<std::uint32_t> bucket_starts;  // And the end of the last.
  };
  std::vector<Spill> spills_;
  std::unique_ptr<TemporaryFile> file_;
};

}  // namespace plaudit::classic
