#include "server/request_log.h"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <ctime>
#include <iterator>
#include <utility>

#include "server/url.h"

namespace plaudit::server {
namespace {

constexpr std::size_t kMostUnwrittenBytes = 1 << 20;
constexpr std::size_t kMostLoggedBytes = 100;
/// Lines gather for so long, since waking the writer for each would slow a busy server.
constexpr std::chrono::milliseconds kGatheringTime{10};

std::string logged(std::string_view text) {
  return text.empty() ? "-" : percent_encoded(text.substr(0, kMostLoggedBytes));
}

/// Gives up if the reader is still not reading when the server stops.
void write_lines(std::string_view lines, const std::stop_token& stop) {
  constexpr int kPollMilliseconds = 200;
  while (!lines.empty()) {
    pollfd output{.fd = STDERR_FILENO, .events = POLLOUT};
    if (poll(&output, 1, kPollMilliseconds) <= 0) {
      if (stop.stop_requested()) return;
      continue;
    }
    // A pipe that has room takes this much without blocking.
    const ssize_t count = write(STDERR_FILENO, lines.data(), lines.rfind('\n', PIPE_BUF - 1) + 1);
    if (count < 0 && errno != EINTR && errno != EAGAIN) return;
    if (count > 0) lines.remove_prefix(count);
  }
}

}  // namespace

RequestLog::RequestLog()
    : writer_([this](const std::stop_token& stop) {
        for (std::string lines; !(lines = take_lines(stop)).empty();) {
          write_lines(lines, stop);
          std::this_thread::sleep_for(kGatheringTime);
        }
      }) {}

void RequestLog::add(const Entry& entry) {
  const std::tm utc = fmt::gmtime(std::time(nullptr));
  const std::lock_guard lock(mutex_);
  if (lines_.size() >= kMostUnwrittenBytes) {
    ++lost_;
    return;
  }
  if (lines_.empty()) has_lines_.notify_one();
  fmt::format_to(std::back_inserter(lines_), "{:%FT%T}Z {} {} {} {} {} {:.1f}ms\n", utc,
                 logged(entry.client), logged(entry.method), logged(entry.path),
                 static_cast<int>(entry.status), entry.bytes, entry.time.count());
}

std::string RequestLog::take_lines(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  has_lines_.wait(lock, stop, [&] { return !lines_.empty(); });
  if (lost_ > 0) {
    lines_ += fmt::format("plaudit: warning: the log was not read in time, and lost {} lines\n",
                          std::exchange(lost_, 0));
  }
  return std::exchange(lines_, {});
}

}  // namespace plaudit::server
