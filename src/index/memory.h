#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "opinion/opinion_tallies.h"
#include "opinion/sample.h"

namespace plaudit::index {

/// The few values that were last used, by key. Safe to share between threads.
template <class Value>
class Recent {
 public:
  /// Null if there is none.
  std::shared_ptr<const Value> find(std::uint64_t key) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(items_, key, &Item::first);
    if (found == items_.end()) return nullptr;
    std::rotate(items_.begin(), found, found + 1);
    return items_.front().second;
  }

  std::shared_ptr<const Value> keep(std::uint64_t key, Value value) {
    const std::lock_guard lock(mutex_);
    std::erase_if(items_, [&](const Item& item) { return item.first == key; });
    if (items_.size() == kMostItems) items_.pop_back();
    return items_.emplace(items_.begin(), key, std::make_shared<Value>(std::move(value)))->second;
  }

 private:
  using Item = std::pair<std::uint64_t, std::shared_ptr<const Value>>;
  static constexpr std::size_t kMostItems = 4;

  std::mutex mutex_;
  std::vector<Item> items_;
};

/// What some reviews together say of each topic of a table.
struct PooledOpinions {
  std::vector<TopicTable::Row> terms;
  OpinionTallies tallies;
};

/// What an open index remembers of all the selected reviews, so that one entity is soon set against
/// the others.
class Memory {
 public:
  Recent<TextSample> samples;
  Recent<PooledOpinions> opinions;
};

}  // namespace plaudit::index
