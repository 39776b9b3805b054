#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <string_view>

#include "plaudit/run.h"

namespace plaudit::cli {

/// Whether the descriptor is a terminal that understands ANSI sequences.
bool is_ansi_terminal(int descriptor);
std::size_t terminal_width(int descriptor);

/// Standard error: messages and the progress bar. Messages are made printable(), but keep their
/// line breaks. Safe to use from any thread.
class Console {
 public:
  explicit Console(bool quiet) : quiet_(quiet) {}
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { erase_progress(); }

  bool is_quiet() const { return quiet_; }

  /// Hidden by --quiet.
  void note(std::string_view message);
  /// Says that input was left out, so it is shown even with --quiet.
  void warn(std::string_view message);
  void error(std::string_view message);

  /// Draws the bar, on a terminal, once the run has taken a while.
  void show_progress(const Progress& progress);
  /// Takes the bar off the screen, and keeps it off while the lock is held.
  [[nodiscard]] std::unique_lock<std::mutex> hide_progress();

 private:
  void print(std::string_view label, std::string_view message);
  void erase_progress();

  bool quiet_;
  bool progress_is_drawn_ = false;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
};

}  // namespace plaudit::cli
