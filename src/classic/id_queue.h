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
  /// Fewer ids than fill a block need no file.
  explicit IdQueue(std::size_t block_ids = std::size_t{1} << 18) : block_ids_(block_ids) {}

  void push(std::int64_t id) {
    newest_.push_back(id);
    if (newest_.size() == block_ids_) spill();
  }
  std::int64_t pop() {
    if (oldest_at_ == oldest_.size()) refill();
    return oldest_[oldest_at_++];
  }

 private:
  using BlockSize = std::uint32_t;  // In bytes. It precedes each block in the file.

  void spill();
  void refill();

  std::size_t block_ids_;
  std::vector<std::int64_t> newest_;  // Follows what is in the file.
  TemporaryFile file_;
  std::uint64_t file_offset_ = 0;
  std::vector<std::uint8_t> bytes_;  // Of one block.
  std::vector<std::int64_t> oldest_;
  std::size_t oldest_at_ = 0;
};

}  // namespace plaudit::classic
