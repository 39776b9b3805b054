#include "output/console.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "base/split.h"
#include "display/escape.h"

namespace plaudit::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

/// There is nowhere to report a failure.
void put(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

std::string progress_line(const Progress& progress, double seconds) {
  constexpr std::size_t kBarCells = 20;
  const double megabytes = static_cast<double>(progress.bytes_read) / 1e6;
  std::string line = fmt::format("{:.0f} MB, {:.0f} MB/s", megabytes, megabytes / seconds);
  if (progress.rows != 0) line += fmt::format(", {} rows", progress.rows);
  if (progress.bytes_total == 0 || progress.bytes_read == 0) return line;

  const double done = std::min(1.0, megabytes * 1e6 / static_cast<double>(progress.bytes_total));
  std::string bar;
  for (std::size_t cell = 1; cell <= kBarCells; ++cell) {
    bar += static_cast<double>(cell) <= done * kBarCells ? "█" : "░";
  }
  return fmt::format("{:3.0f}% {} {}, {:.0f} s left", 100 * done, bar, line,
                     seconds / done - seconds);
}

}  // namespace

bool is_ansi_terminal(int descriptor) {
  const char* kind = std::getenv("TERM");
  return isatty(descriptor) != 0 && kind != nullptr && kind != std::string_view("dumb");
}

std::size_t terminal_width(int descriptor) {
  winsize size{};
  return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col != 0 ? size.ws_col : 100;
}

void Console::note(std::string_view message) {
  if (!quiet_) print("", message);
}

void Console::warn(std::string_view message) { print("warning: ", message); }

void Console::error(std::string_view message) { print("error: ", message); }

void Console::print(std::string_view label, std::string_view message) {
  std::string text = fmt::format("plaudit: {}", label);
  // The indent keeps a line break in quoted input from passing for a new message.
  std::string_view before;
  for (const std::string_view line : split(message, '\n')) {
    text.append(before).append(display::printable(line));
    before = "\n  ";
  }
  const auto hidden = hide_progress();
  put(text + '\n');
}

void Console::show_progress(const Progress& progress) {
  constexpr std::chrono::milliseconds kPatience{500};
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  if (quiet_ || elapsed < kPatience || !is_ansi_terminal(STDERR_FILENO)) return;
  // Input that is being typed, or has not begun to arrive, is not a long run.
  if (progress.bytes_read < 1'000'000) return;
  const std::string line = progress_line(progress, elapsed.count());
  const std::lock_guard lock(mutex_);
  put(fmt::format("{}{}", kEraseLine,
                  display::leading_cells(line, terminal_width(STDERR_FILENO) - 1)));
  progress_is_drawn_ = true;
}

std::unique_lock<std::mutex> Console::hide_progress() {
  std::unique_lock lock(mutex_);
  erase_progress();
  return lock;
}

void Console::erase_progress() {
  if (progress_is_drawn_) put(kEraseLine);
  progress_is_drawn_ = false;
}

}  // namespace plaudit::cli
