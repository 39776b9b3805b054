#include "classic/hotel_totals.h"

#include <algorithm>
#include <utility>

namespace plaudit::classic {

HotelTotals::HotelTotals(std::size_t capacity) : capacity_(capacity), slots_(2) {}

HotelTotals::Hotel& HotelTotals::slot_of(std::int64_t id) {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = home_of(id);; at = (at + 1) & mask) {
    if (slots_[at].id == id || slots_[at].total == kUnused) return slots_[at];
  }
}

void HotelTotals::add(std::int64_t id, std::int64_t points) {
  Hotel& hotel = slot_of(id);
  if (hotel.total != kUnused) {
    hotel.total += points;
    return;
  }
  hotel = {id, points};
  if (2 * ++used_ > slots_.size() || used_ == capacity_) make_room();
}

void HotelTotals::make_room() {
  const std::size_t size = slots_.size();
  if (used_ < capacity_) {
    for (const Hotel& hotel : std::exchange(slots_, std::vector<Hotel>(2 * size))) {
      if (hotel.total != kUnused) slot_of(hotel.id) = hotel;
    }
    return;
  }
  sort_slots();
  spilled_.add(slots_);
  slots_.assign(size, Hotel());
  used_ = 0;
}

void HotelTotals::sort_slots() {
  std::erase_if(slots_, [](const Hotel& hotel) { return hotel.total == kUnused; });
  std::ranges::sort(slots_, ById());
}

void HotelTotals::best(std::uint64_t k, const std::function<void(std::int64_t)>& emit) && {
  if (k == 0) return;
  SortedRuns<Hotel, ByRank> ranked;
  std::vector<Hotel> run;
  const auto sort_run = [&] {
    if (run.size() > k) {
      std::ranges::nth_element(run, run.begin() + k, ByRank());
      run.resize(k);
    }
    std::ranges::sort(run, ByRank());
  };

  // In order of id, a hotel's parts from several runs arrive one after the other.
  sort_slots();
  std::move(spilled_).merge(std::move(slots_), [&](const Hotel& part) {
    if (!run.empty() && run.back().id == part.id) {
      run.back().total += part.total;
      return true;
    }
    if (run.size() == capacity_) {
      sort_run();
      ranked.add(run);
      run.clear();
    }
    run.push_back(part);
    return true;
  });

  sort_run();
  std::move(ranked).merge(std::move(run), [&](const Hotel& hotel) {
    emit(hotel.id);
    return --k > 0;
  });
}

}  // namespace plaudit::classic
