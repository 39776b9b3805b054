#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace plaudit::server {

/// Threads that take tasks in order from a queue of bounded length. Tasks must not throw.
class WorkQueue {
 public:
  WorkQueue(unsigned threads, std::size_t most_waiting);

  /// False if the queue is full.
  bool offer(std::function<void()> task);

 private:
  std::function<void()> next(const std::stop_token& stop);

  std::size_t most_waiting_;
  std::mutex mutex_;
  std::condition_variable_any has_task_;
  std::deque<std::function<void()>> tasks_;
  std::vector<std::jthread> threads_;
};

}  // namespace plaudit::server
