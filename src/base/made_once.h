#pragma once

#include <atomic>
#include <memory>

namespace plaudit {

/// The value in `shared`, which `make()` gives on first use. std::call_once would take a lock, and
/// a child that was forked meanwhile would wait on it for ever. Here, threads that come at the same
/// moment each make one, and the first to finish wins. The owner of `shared` deletes it.
template <class Value, class Make>
const Value& made_once(std::atomic<const Value*>& shared, Make make) {
  const Value* first = shared;
  if (first != nullptr) [[likely]] {
    return *first;
  }
  std::unique_ptr<const Value> own = make();
  return shared.compare_exchange_strong(first, own.get()) ? *own.release() : *first;
}

/// The one default value of a type, which is never freed.
template <class Value>
const Value& made_once() {
  static constinit std::atomic<const Value*> shared = nullptr;
  return made_once(shared, [] { return std::make_unique<const Value>(); });
}

}  // namespace plaudit
