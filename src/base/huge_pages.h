#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <vector>

namespace plaudit {

/// A large table that is read at random misses the cache of page addresses at nearly every look-up,
/// unless its pages are huge. Many systems give such pages only when asked.
template <class T>
struct HugePageAllocator {
  using value_type = T;

  HugePageAllocator() = default;
  template <class Other>
  HugePageAllocator(const HugePageAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    const std::size_t bytes = count * sizeof(T);
    if (bytes < kLeastBytes) return static_cast<T*>(::operator new(bytes));
    void* const memory = ::operator new(bytes, kPage);
    madvise(memory, bytes, MADV_HUGEPAGE);  // A refusal costs only time.
    return static_cast<T*>(memory);
  }

  void deallocate(T* memory, std::size_t count) {
    if (count * sizeof(T) < kLeastBytes) return ::operator delete(memory);
    ::operator delete(memory, kPage);
  }

  friend bool operator==(HugePageAllocator, HugePageAllocator) = default;

 private:
  static constexpr std::align_val_t kPage{2 << 20};
  static constexpr std::size_t kLeastBytes = 4 << 20;
};

template <class T>
using LargeVector = std::vector<T, HugePageAllocator<T>>;

}  // namespace plaudit
