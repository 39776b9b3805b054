#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/temporary_file.h"

namespace plaudit::classic {

/// Keeps the ids, which come before their reviews, on disk: push() them all, then pop() them in the
/// same order. An id below 64 takes one byte, and one more for each further 7 bits.
class IdQueue {
 public:
  explicit IdQueue(std::size_t block_bytes = std::size_t{1} << 20) : block_bytes_(block_bytes) {}

  void push(std::int64_t id);
  std::int64_t pop();

 private:
  std::uint8_t pop_byte();

  std::size_t block_bytes_;
  std::vector<std::uint8_t> newest_;  // Follows what is in the file.
  TemporaryFile file_;
  std::uint64_t file_offset_ = 0;
  std::vector<std::uint8_t> oldest_;
  std::size_t oldest_at_ = 0;
};

}  // namespace plaudit::classic
