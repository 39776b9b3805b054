#include "api/answer_cache.h"

#include <algorithm>

namespace plaudit::cli {
namespace {

constexpr std::size_t kMostCachedAnswers = 256;
constexpr std::size_t kMostCachedBytes = 32 << 20;

}  // namespace

std::optional<server::Response> AnswerCache::find(const std::string& question) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(entries_, question, &Entry::question);
  if (found == entries_.end()) return std::nullopt;
  entries_.splice(entries_.begin(), entries_, found);
  return found->answer;
}

void AnswerCache::keep(const std::string& question, const server::Response& answer) {
  // One download must not push out all the rest.
  if (answer.body.size() > kMostCachedBytes / 8) return;
  const std::lock_guard lock(mutex_);
  if (std::ranges::count(entries_, question, &Entry::question) > 0) return;
  entries_.push_front({question, answer});
  bytes_ += answer.body.size();
  while (entries_.size() > kMostCachedAnswers || bytes_ > kMostCachedBytes) {
    bytes_ -= entries_.back().answer.body.size();
    entries_.pop_back();
  }
}

}  // namespace plaudit::cli
