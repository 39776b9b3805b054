#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>

#include "plaudit/run.h"

namespace plaudit {

/// Lets a job be cancelled between and after its scans, as it can be during them. A long loop calls
/// beat() at each step, and about ten times a second that repeats the latest progress to
/// RunOptions::on_progress, which may throw. Only for the thread that called the job.
class Heartbeat {
 public:
  /// It does nothing.
  Heartbeat() = default;

  explicit Heartbeat(RunOptions run) : run_(std::move(run)) {
    if (!run_.on_progress) return;
    state_ = std::make_shared<State>(State{std::move(run_.on_progress)});
    run_.on_progress = [state = state_](const Progress& progress) { state->report(progress); };
  }

  /// The options to scan with, so that it knows the latest progress.
  const RunOptions& run() const { return run_; }

  void beat() const {
    if (state_ && --state_->beats_left == 0) state_->report_if_due();
  }

  /// A comparison that beats, for a long sort.
  template <class Compare = std::ranges::less>
  auto beating(Compare compare = {}) const {
    return [this, compare](const auto& left, const auto& right) -> bool {
      beat();
      return compare(left, right);
    };
  }

 private:
  using Clock = std::chrono::steady_clock;

  static constexpr std::chrono::milliseconds kInterval{100};
  /// Reading the clock takes longer than most steps.
  static constexpr unsigned kBeatsPerReading = 1024;

  struct State {
    std::function<void(const Progress&)> on_progress;
    Progress latest;
    Clock::time_point reported = Clock::now();
    unsigned beats_left = kBeatsPerReading;

    void report(const Progress& progress) {
      reported = Clock::now();
      on_progress(latest = progress);
    }
    [[gnu::noinline]] void report_if_due() {
      beats_left = kBeatsPerReading;
      if (Clock::now() - reported >= kInterval) report(latest);
    }
  };

  RunOptions run_;
  std::shared_ptr<State> state_;
};

/// Reports progress while it waits, so that a job which is out of time stops waiting.
inline std::unique_lock<std::timed_mutex> lock_in_time(std::timed_mutex& mutex,
                                                       const RunOptions& run) {
  constexpr std::chrono::milliseconds kBetweenReports{100};
  std::unique_lock lock(mutex, std::defer_lock);
  // Older thread sanitizers cannot follow a wait by the steady clock.
  while (!lock.try_lock_until(std::chrono::system_clock::now() + kBetweenReports)) {
    if (run.on_progress) run.on_progress({});
  }
  return lock;
}

}  // namespace plaudit
