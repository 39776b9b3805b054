#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

namespace plaudit {

/// Room for a kernel's worst case. Unlike a vector it is not initialised, so the part that is never
/// written costs neither time nor memory.
template <class T>
class ScratchArray {
 public:
  /// Makes room for `size` elements, and keeps the first `kept`.
  void reserve(std::size_t size, std::size_t kept = 0) {
    if (size <= capacity_) return;
    capacity_ = size + size / 2;
    auto larger = std::make_unique_for_overwrite<T[]>(capacity_);
    std::copy_n(elements_.get(), kept, larger.get());
    elements_ = std::move(larger);
  }

  T* data() { return elements_.get(); }
  const T* data() const { return elements_.get(); }
  T& operator[](std::size_t at) { return elements_[at]; }
  const T& operator[](std::size_t at) const { return elements_[at]; }

 private:
  std::unique_ptr<T[]> elements_;
  std::size_t capacity_ = 0;
};

}  // namespace plaudit
