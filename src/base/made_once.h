#pragma once

#include <atomic>
#include <memory>

namespace plaudit {

/// The one default value of a type, made on first use and never freed. A plain static would take a
/// lock, and a child that was forked meanwhile would wait on it for ever. Here, threads that come
/// at the same moment each make one, and the first to finish wins.
template <class Value>
const Value& made_once() {
  static constinit std::atomic<const Value*> shared = nullptr;
  const Value* first = shared;
  if (first != nullptr) [[likely]] {
    return *first;
  }
  auto own = std::make_unique<const Value>();
  return shared.compare_exchange_strong(first, own.get()) ? *own.release() : *first;
}

}  // namespace plaudit
