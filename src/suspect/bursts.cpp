#include "suspect/bursts.h"

#include <algorithm>
#include <array>

namespace plaudit {
namespace {

constexpr std::array<Day, 2> kBurstDays = {3, 7};
constexpr Day kDaysAround = 120;
/// A burst has this many reviews, and so many times more than are usual in its days.
constexpr double kLeastBurst = 9;
constexpr double kBurstFactor = 7;
/// With fewer other reviews than this, nothing is usual yet.
constexpr std::ptrdiff_t kLeastOthers = 3;

class BurstFinder {
 public:
  explicit BurstFinder(std::span<const DatedSide> reviews) : reviews_(reviews) {}

  std::ptrdiff_t place_of(Day day) const {
    return std::ranges::lower_bound(reviews_, day, {}, &DatedSide::day) - reviews_.begin();
  }

  /// How many reviews one would expect from `first` up to `end`, by the busier side of those days.
  double usual(Day first, Day end) const {
    return std::max(rate(std::max(first - kDaysAround, reviews_.front().day), first, end - first),
                    rate(end, std::min(end + kDaysAround, reviews_.back().day + 1), end - first));
  }

 private:
  double rate(Day first, Day end, Day days) const {
    if (end <= first) return 0;
    const std::ptrdiff_t begin = place_of(first);
    const std::ptrdiff_t count = place_of(end) - begin;
    // Some exports date each review to the first of its month, and some shops ask once a week.
    std::ptrdiff_t dates = 0;
    for (std::ptrdiff_t at = begin; at < begin + count; at = place_of(reviews_[at].day + 1)) {
      ++dates;
    }
    const auto all = static_cast<double>(count);
    return std::max(all * days / std::max(end - first, days),
                    all / static_cast<double>(std::max<std::ptrdiff_t>(dates, 1)) / 2);
  }

  std::span<const DatedSide> reviews_;
};

}  // namespace

std::vector<bool> find_bursts(std::span<const DatedSide> reviews) {
  std::vector<bool> is_in_burst(reviews.size());
  const BurstFinder finder(reviews);
  for (std::ptrdiff_t first = 0; first < std::ssize(reviews);
       first = finder.place_of(reviews[first].day + 1)) {
    const Day day = reviews[first].day;
    for (const Day days : kBurstDays) {
      const std::span<const DatedSide> window =
          reviews.subspan(first, finder.place_of(day + days) - first);
      if (static_cast<double>(window.size()) < kLeastBurst ||
          std::ssize(reviews) - std::ssize(window) < kLeastOthers) {
        continue;
      }
      const double least = kLeastBurst + kBurstFactor * finder.usual(day, day + days);
      for (const reader::Side side : {reader::Side::kPraise, reader::Side::kComplaint}) {
        if (static_cast<double>(std::ranges::count(window, side, &DatedSide::side)) < least) {
          continue;
        }
        for (std::size_t at = 0; at < window.size(); ++at) {
          if (window[at].side == side) is_in_burst[first + at] = true;
        }
      }
    }
  }
  return is_in_burst;
}

}  // namespace plaudit
