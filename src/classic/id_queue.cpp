#include "classic/id_queue.h"

#include <algorithm>
#include <span>

namespace plaudit::classic {

// The sign moves to the lowest bit, so that small negative ids are short too. Each byte then holds
// 7 bits, and its top bit says that more follow.

void IdQueue::push(std::int64_t id) {
  std::uint64_t bits = static_cast<std::uint64_t>(id) << 1 ^ static_cast<std::uint64_t>(id >> 63);
  for (; bits >= 0x80; bits >>= 7) newest_.push_back(bits | 0x80);
  newest_.push_back(bits);
  if (newest_.size() >= block_bytes_) {
    file_.append(std::as_bytes(std::span(newest_)));
    newest_.clear();
  }
}

std::int64_t IdQueue::pop() {
  std::uint64_t bits = 0;
  for (std::uint64_t byte = 0x80, shift = 0; byte >= 0x80; shift += 7) {
    byte = pop_byte();
    bits |= (byte & 0x7F) << shift;
  }
  return static_cast<std::int64_t>(bits >> 1 ^ -(bits & 1));
}

std::uint8_t IdQueue::pop_byte() {
  if (oldest_at_ == oldest_.size()) [[unlikely]] {
    oldest_at_ = 0;
    oldest_.resize(std::min<std::uint64_t>(block_bytes_, file_.size() - file_offset_));
    file_.read(file_offset_, std::as_writable_bytes(std::span(oldest_)));
    file_offset_ += oldest_.size();
    if (oldest_.empty()) oldest_.swap(newest_);
  }
  return oldest_[oldest_at_++];
}

}  // namespace plaudit::classic
