#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "plaudit/run.h"

namespace plaudit::index {

/// Spreads numbered tasks over threads, the calling one among them, and reports progress.
class Tasks {
 public:
  Tasks(const RunOptions& run, unsigned threads, std::uint64_t bytes_total);

  unsigned threads() const { return threads_; }

  /// Calls `task(thread, n)` for each n below `count`. An exception stops them all and is rethrown.
  void run(std::size_t count, const std::function<void(unsigned, std::size_t)>& task);

  /// Counts progress, from within a task.
  void advance(unsigned thread, std::uint64_t bytes);

 private:
  const RunOptions& run_;
  unsigned threads_;
  std::uint64_t bytes_total_;
  std::atomic<std::uint64_t> bytes_read_ = 0;
  std::chrono::steady_clock::time_point last_report_ = std::chrono::steady_clock::now();
};

}  // namespace plaudit::index
