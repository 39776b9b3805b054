#include "base/large_array.h"

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

namespace plaudit {
namespace {

constexpr std::size_t kHugePage = 2 << 20;
/// Less than this comes from malloc().
constexpr std::size_t kLeastMapped = 2 * kHugePage;

/// At the start of a huge page, since the system cannot move one whole to anywhere else.
char* map_huge_pages(std::size_t bytes) {
  void* const wider =
      mmap(nullptr, bytes + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (wider == MAP_FAILED) throw std::bad_alloc();
  const std::size_t before = (0 - reinterpret_cast<std::uintptr_t>(wider)) % kHugePage;
  char* const memory = static_cast<char*>(wider) + before;
  if (before > 0) munmap(wider, before);
  munmap(memory + bytes, kHugePage - before);
  madvise(memory, bytes, MADV_HUGEPAGE);  // A refusal costs only time.
  return memory;
}

}  // namespace

GrowingMemory::~GrowingMemory() {
  if (size_ < kLeastMapped) {
    std::free(data_);
  } else {
    munmap(data_, size_);
  }
}

void GrowingMemory::grow(std::size_t bytes) {
  GrowingMemory larger;
  if (bytes < kLeastMapped) {
    larger.data_ = std::malloc(bytes);
    if (larger.data_ == nullptr) throw std::bad_alloc();
  } else {
    bytes += (0 - bytes) % kHugePage;
    larger.data_ = map_huge_pages(bytes);
  }
  larger.size_ = bytes;
  if (size_ >= kLeastMapped) {
    if (mremap(data_, size_, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, larger.data_) == MAP_FAILED) {
      // The system may have unmapped the target already, and another thread may own it by now.
      larger.forget();
      throw std::bad_alloc();
    }
    forget();
  } else if (size_ > 0) {
    std::memcpy(larger.data_, data_, size_);
  }
  *this = std::move(larger);
}

}  // namespace plaudit
