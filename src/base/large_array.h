#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

namespace plaudit {

/// Memory that keeps its content as it grows. Once it is some megabytes large, the system moves its
/// pages, so that nothing is copied and no second block is needed. They are huge pages, or a table
/// that is read at random would miss the cache of page addresses at nearly every look-up.
class GrowingMemory {
 public:
  GrowingMemory() = default;
  GrowingMemory(GrowingMemory&& other) noexcept { *this = std::move(other); }
  GrowingMemory& operator=(GrowingMemory&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~GrowingMemory();

  void* data() const { return data_; }
  std::size_t size() const { return size_; }

  /// To at least `bytes`, which is more than size().
  void grow(std::size_t bytes);

 private:
  void forget() {
    data_ = nullptr;
    size_ = 0;
  }

  void* data_ = nullptr;
  std::size_t size_ = 0;
};

/// The part of std::vector that tables need, in GrowingMemory.
template <class T>
class LargeArray {
 public:
  LargeArray() = default;
  LargeArray(const LargeArray& other) {
    reserve(other.size_);
    size_ = std::uninitialized_copy(other.begin(), other.end(), begin()) - begin();
  }
  LargeArray(LargeArray&& other) noexcept
      : memory_(std::move(other.memory_)), size_(std::exchange(other.size_, 0)) {}
  LargeArray& operator=(LargeArray other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(size_, other.size_);
    return *this;
  }

  std::size_t size() const { return size_; }
  std::size_t memory_bytes() const { return memory_.size(); }

  T* begin() { return static_cast<T*>(memory_.data()); }
  T* end() { return begin() + size_; }
  const T* begin() const { return static_cast<const T*>(memory_.data()); }
  const T* end() const { return begin() + size_; }
  T& operator[](std::size_t at) { return begin()[at]; }
  const T& operator[](std::size_t at) const { return begin()[at]; }

  void resize(std::size_t size) {
    reserve(size);
    if (size > size_) std::uninitialized_value_construct(end(), begin() + size);
    size_ = size;
  }
  void push_back(T value) {
    reserve(size_ + 1);
    begin()[size_++] = value;
  }

 private:
  static_assert(std::is_trivially_copyable_v<T>);

  void reserve(std::size_t size) {
    if (size * sizeof(T) > memory_.size()) memory_.grow(std::max(size, 2 * size_) * sizeof(T));
  }

  GrowingMemory memory_;
  std::size_t size_ = 0;
};

}  // namespace plaudit
