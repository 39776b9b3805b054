#pragma once

#include <cstddef>
#include <list>
#include <mutex>
#include <optional>
#include <string>

#include "server/service.h"

namespace plaudit::cli {

/// The answers that were last used. Every visitor's first view asks the same few questions, and
/// some of those read all the reviews. Threads share this.
class AnswerCache {
 public:
  std::optional<server::Response> find(const std::string& question);
  void keep(const std::string& question, const server::Response& answer);

 private:
  struct Entry {
    std::string question;
    server::Response answer;
  };

  std::mutex mutex_;
  std::list<Entry> entries_;  // The latest first.
  std::size_t bytes_ = 0;
};

}  // namespace plaudit::cli
