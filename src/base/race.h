#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <limits>

namespace plaudit {

/// Chooses among several ways to the same result by timing them. Which is quickest depends on the
/// text, the terms and the processor together, and no rule of thumb held for all three.
class Race {
 public:
  using Clock = std::chrono::steady_clock;

  /// There are two or more. The first leads at the start.
  explicit Race(std::size_t ways) : ways_(ways) {}

  std::size_t way() const { return way_; }

  /// Says how long way() took over so many bytes, and chooses the next.
  void record(std::size_t bytes, Clock::duration time) {
    if (bytes < kLeastBytes) return;
    const double cost = static_cast<double>(time.count()) / static_cast<double>(bytes);
    if (way_ == leader_) {
      // A slow turn is more likely an interruption than a change in the text.
      leaders_cost_ = std::min(cost, kMostRise * leaders_cost_);
    } else if (cost < kWinningShare * leaders_cost_) {
      leader_ = way_;
      leaders_cost_ = cost;
      pause_ = 1;
    }
    way_ = leader_;
    if (--turns_until_trial_ > 0) return;
    turns_until_trial_ = 1 + (pause_ = std::min(2 * pause_, kLongestPause));
    way_ = (leader_ + 1 + trials_++ % (ways_ - 1)) % ways_;
  }

 private:
  static constexpr std::size_t kLeastBytes = 64 << 10;
  static constexpr int kLongestPause = 64;
  static constexpr double kMostRise = 1.1;
  static constexpr double kWinningShare = 0.95;

  std::size_t ways_;
  std::size_t way_ = 0;
  std::size_t leader_ = 0;
  double leaders_cost_ = std::numeric_limits<double>::infinity();
  std::size_t trials_ = 0;
  int pause_ = 1;
  int turns_until_trial_ = 3;
};

}  // namespace plaudit
