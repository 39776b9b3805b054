#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "run.h"

namespace {

/// A long list of terms fills some megabytes with small allocations, and a third of the time to
/// load it would go to fetching those from the system a small page at a time.
void give_heap_huge_pages() {
  constexpr std::size_t kBytes = 12 << 20;
  constexpr std::size_t kPage = 4096;
  // As mallopt(3) has it, glibc maps the first block of this size apart. Once that is freed, it
  // takes the second from its heap, and keeps it there for what is allocated later.
  for (int round = 0; round < 2; ++round) {
    char* const block = static_cast<char*>(std::malloc(kBytes));
    if (block == nullptr) return;
    // A refusal costs only time.
    madvise(block + (0 - reinterpret_cast<std::uintptr_t>(block)) % kPage, kBytes - kPage,
            MADV_HUGEPAGE);
    std::free(block);
  }
}

}  // namespace

int main(int argc, char** argv) {
  give_heap_huge_pages();
  return plaudit::cli::run({argv + 1, argv + argc});
}
