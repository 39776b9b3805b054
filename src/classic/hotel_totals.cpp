#include "classic/hotel_totals.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "classic/sorted_runs.h"

namespace plaudit::classic {
namespace {

struct ByRank {
  bool operator()(const Hotel& left, const Hotel& right) const {
    return left.total != right.total ? left.total > right.total : left.id < right.id;
  }
};

}  // namespace

HotelTotals::HotelTotals(std::size_t capacity)
    : capacity_(capacity),
      bucket_bits_(std::max<int>(4, std::bit_width(capacity) / 2)),
      slots_(2) {}

Hotel& HotelTotals::slot_of(std::int64_t id) {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = home_of(id);; at = (at + 1) & mask) {
    if (slots_[at].total == Hotel::kUnused || slots_[at].id == id) return slots_[at];
  }
}

void HotelTotals::add(std::span<const Hotel> parts) {
  constexpr std::size_t kFetchedAhead = 16;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    __builtin_prefetch(&slots_[home_of(parts[std::min(at + kFetchedAhead, parts.size() - 1)].id)]);
    const Hotel part = parts[at];
    Hotel* slot = &slot_of(part.id);
    if (slot->total != Hotel::kUnused) {
      slot->total += part.total;
      continue;
    }
    if (used_ == capacity_ || 2 * used_ == slots_.size()) [[unlikely]] {
      used_ == capacity_ ? spill() : grow();
      slot = &slot_of(part.id);
    }
    *slot = part;
    ++used_;
  }
}

void HotelTotals::grow() {
  const std::span<const Hotel> hotels = pack();
  const std::vector<Hotel> owner = std::exchange(slots_, std::vector<Hotel>(2 * slots_.size()));
  for (const Hotel& hotel : hotels) slot_of(hotel.id) = hotel;
}

std::span<Hotel> HotelTotals::pack() {
  // Unlike std::remove_if(), this has no branch that chance decides.
  Hotel* end = slots_.data();
  for (const Hotel hotel : slots_) {
    *end = hotel;
    end += hotel.total != Hotel::kUnused ? 1 : 0;
  }
  return {slots_.data(), end};
}

void HotelTotals::spill() {
  const auto bucket_of = [&](const Hotel& hotel) {
    return hash_of(hotel.id) >> (64 - bucket_bits_);
  };
  // A counting sort, into the free half of the slots.
  const std::span<const Hotel> hotels = pack();
  const std::span<Hotel> sorted = std::span(slots_).last(hotels.size());
  std::vector<std::uint32_t> starts((std::size_t{1} << bucket_bits_) + 1);
  for (const Hotel& hotel : hotels) ++starts[bucket_of(hotel)];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const Hotel& hotel : hotels) sorted[--starts[bucket_of(hotel)]] = hotel;

  if (!file_) file_ = std::make_unique<TemporaryFile>();
  spills_.push_back({file_->size(), std::move(starts)});
  file_->append(std::as_bytes(sorted));
  std::ranges::fill(slots_, Hotel());
  used_ = 0;
}

void HotelTotals::drain(const Visit& visit) {
  if (spills_.empty()) {
    visit(pack());
    // The next bucket is likely to be about as large.
    slots_.assign(2 * std::bit_ceil(std::exchange(used_, 0)), Hotel());
    return;
  }
  spill();
  slots_ = std::vector<Hotel>(2);
  HotelTotals inner(capacity_);
  inner.shared_bits_ = shared_bits_ + bucket_bits_;
  std::vector<Hotel> parts;
  for (std::size_t bucket = 0; bucket < std::size_t{1} << bucket_bits_; ++bucket) {
    for (const auto& [offset, starts] : spills_) {
      parts.resize(starts[bucket + 1] - starts[bucket]);
      file_->read(offset + starts[bucket] * sizeof(Hotel),
                  std::as_writable_bytes(std::span(parts)));
      inner.add(parts);
    }
    inner.drain(visit);
  }
  spills_.clear();
  file_.reset();
}

void HotelTotals::best(std::uint64_t k, const std::function<void(std::int64_t)>& emit) && {
  if (k == 0) return;
  SortedRuns<Hotel, ByRank> ranked;
  std::vector<Hotel> run;
  run.reserve(spills_.empty() ? used_ : capacity_);
  std::optional<Hotel> to_beat;  // The last of some k hotels.
  const auto sort_run = [&] {
    if (run.size() > k) {
      std::ranges::nth_element(run, run.begin() + (k - 1), ByRank());
      run.resize(k);
      to_beat = run.back();
    }
    std::ranges::sort(run, ByRank());
  };

  drain([&](std::span<const Hotel> hotels) {
    for (const Hotel& hotel : hotels) {
      if (to_beat && ByRank()(*to_beat, hotel)) continue;
      if (run.size() == capacity_) {
        sort_run();
        ranked.add(run);
        run.clear();
      }
      run.push_back(hotel);
    }
  });

  sort_run();
  std::move(ranked).merge(std::move(run), [&](const Hotel& hotel) {
    emit(hotel.id);
    return --k > 0;
  });
}

}  // namespace plaudit::classic
