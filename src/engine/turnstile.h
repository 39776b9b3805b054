#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace plaudit {

/// Lets threads through one at a time, in the order of their tickets, which count from 0.
class Turnstile {
 public:
  /// Holds the turnstile for as long as it lives.
  class Turn {
   public:
    Turn(Turnstile& turnstile, std::uint64_t ticket) : turnstile_(turnstile) {
      turnstile.wait_for(ticket);
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { turnstile_.admit_next(); }

   private:
    Turnstile& turnstile_;
  };

 private:
  void wait_for(std::uint64_t ticket) {
    if (serving_ == ticket) return;
    // Most waits are shorter than it takes to wake a sleeping thread.
    const auto give_up = std::chrono::steady_clock::now() + std::chrono::microseconds(50);
    while (std::chrono::steady_clock::now() < give_up) {
      if (serving_ == ticket) return;
    }
    std::unique_lock lock(mutex_);
    ++sleepers_;
    bell(ticket).wait(lock, [&] { return serving_ == ticket; });
    --sleepers_;
  }

  void admit_next() {
    const std::uint64_t ticket = ++serving_;
    if (sleepers_ == 0) return;
    { const std::lock_guard until_they_wait(mutex_); }
    bell(ticket).notify_all();
  }

  /// There are several, so that a turn wakes its own thread and not every one.
  std::condition_variable& bell(std::uint64_t ticket) { return bells_[ticket % bells_.size()]; }

  alignas(64) std::atomic<std::uint64_t> serving_ = 0;
  std::atomic<unsigned> sleepers_ = 0;
  std::mutex mutex_;
  std::array<std::condition_variable, 64> bells_;
};

}  // namespace plaudit
