#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

#include "server/service.h"

namespace plaudit::server {

/// A line for each request, on standard error. A thread of its own writes them, so a log that
/// nobody reads loses lines, and says so, but never holds up an answer.
class RequestLog {
 public:
  /// It has no query and no body, since those hold what people wrote.
  struct Entry {
    std::string_view client;
    std::string_view method;
    std::string_view path;
    Status status;
    std::size_t bytes;
    std::chrono::duration<double, std::milli> time;
  };

  RequestLog();

  void add(const Entry& entry);

 private:
  std::string take_lines(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any has_lines_;
  std::string lines_;
  std::uint64_t lost_ = 0;
  std::jthread writer_;
};

}  // namespace plaudit::server
