#include "server/work_queue.h"

namespace plaudit::server {

WorkQueue::WorkQueue(unsigned threads, std::size_t most_waiting) : most_waiting_(most_waiting) {
  while (threads_.size() < threads) {
    threads_.emplace_back([this](const std::stop_token& stop) {
      while (const std::function<void()> task = next(stop)) task();
    });
  }
}

bool WorkQueue::offer(std::function<void()> task) {
  const std::lock_guard lock(mutex_);
  if (tasks_.size() >= most_waiting_) return false;
  tasks_.push_back(std::move(task));
  has_task_.notify_one();
  return true;
}

std::function<void()> WorkQueue::next(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  if (!has_task_.wait(lock, stop, [&] { return !tasks_.empty(); })) return {};
  std::function<void()> task = std::move(tasks_.front());
  tasks_.pop_front();
  return task;
}

}  // namespace plaudit::server
