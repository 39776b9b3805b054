#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <limits>
#include <vector>

namespace plaudit {

/// Chooses among several ways to the same result by timing them. Which is quickest depends on the
/// text, the terms and the processor together, and no rule of thumb held for all three. The leader
/// takes most turns, and each of the others has a trial now and then.
class Race {
 public:
  using Clock = std::chrono::steady_clock;

  /// The first leads at the start.
  explicit Race(std::size_t ways) : ways_(ways) {}

  std::size_t way() const { return way_; }

  /// Call it after any other work, which is not to be timed.
  void start_turn() {
    turn_bytes_ = 0;
    if (ways_.size() > 1) turn_start_ = Clock::now();
  }

  /// Says that way() has done so many more bytes. Returns whether way() has changed.
  bool add(std::size_t bytes) {
    turn_bytes_ += bytes;
    if (ways_.size() == 1 || turn_bytes_ < kTurnBytes) return false;
    const std::size_t before = way_;
    record(turn_bytes_, Clock::now() - turn_start_);
    start_turn();
    return way_ != before;
  }

  /// Says how long a whole turn took, and chooses the next way.
  void record(std::size_t bytes, Clock::duration time) {
    const double cost = static_cast<double>(time.count()) / static_cast<double>(bytes);
    ++turn_;
    if (way_ == leader_) {
      // A slow turn is more likely an interruption than a change in the text.
      leaders_cost_ = std::min(cost, kMostRise * leaders_cost_);
    } else if (cost < kWinningShare * leaders_cost_) {
      ways_[leader_] = {.next_trial = turn_ + kShortestPause};
      leader_ = way_;
      leaders_cost_ = cost;
    } else {
      // The more a trial loses, the longer until the next, so all of them cost about the same.
      Way& loser = ways_[way_];
      const double earned = kPausePerLostTurn * (cost / leaders_cost_ - kWinningShare);
      loser.pause = std::clamp(earned, kShortestPause, std::min(4 * loser.pause, kLongestPause));
      loser.next_trial = turn_ + loser.pause;
    }
    way_ = leader_;
    for (std::size_t way = ways_.size(); way-- > 0;) {
      if (way != leader_ && ways_[way].next_trial <= turn_) way_ = way;
    }
  }

 private:
  static constexpr std::size_t kTurnBytes = 96 << 10;
  static constexpr double kShortestPause = 4;
  static constexpr double kLongestPause = 512;
  static constexpr double kPausePerLostTurn = 200;
  static constexpr double kMostRise = 1.1;
  static constexpr double kWinningShare = 0.95;

  /// In turns.
  struct Way {
    double pause = kShortestPause;
    double next_trial = kShortestPause;
  };

  std::vector<Way> ways_;
  std::size_t way_ = 0;
  std::size_t leader_ = 0;
  double leaders_cost_ = std::numeric_limits<double>::infinity();
  double turn_ = 0;
  std::size_t turn_bytes_ = 0;
  Clock::time_point turn_start_;
};

}  // namespace plaudit
