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
  /// Most waits are shorter than it takes to wake a sleeping thread.
  static constexpr std::chrono::microseconds kSpinningTime{50};
  static constexpr std::size_t kCacheLineBytes = 64;
  static constexpr std::size_t kBells = 64;

  void wait_for(std::uint64_t ticket) {
    if (serving_ == ticket) return;
    const auto give_up = std::chrono::steady_clock::now() + kSpinningTime;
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

  alignas(kCacheLineBytes) std::atomic<std::uint64_t> serving_ = 0;
  std::atomic<unsigned> sleepers_ = 0;
  std::mutex mutex_;
  std::array<std::condition_variable, kBells> bells_;
};

}  // namespace plaudit
