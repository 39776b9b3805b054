#include "classic/id_queue.h"

#include <cstring>
#include <span>

namespace plaudit::classic {

// The sign moves to the lowest bit, so that small negative ids are short too. Each byte then holds
// 7 bits, and its top bit says that more follow.

void IdQueue::spill() {
  constexpr std::size_t kLongestId = 10;
  bytes_.resize(sizeof(BlockSize) + newest_.size() * kLongestId);
  std::uint8_t* end = bytes_.data() + sizeof(BlockSize);
  for (const std::int64_t id : newest_) {
    std::uint64_t bits = static_cast<std::uint64_t>(id) << 1 ^ static_cast<std::uint64_t>(id >> 63);
    for (; bits >= 0x80; bits >>= 7) *end++ = bits | 0x80;
    *end++ = bits;
  }
  const BlockSize size = end - bytes_.data() - sizeof size;
  std::memcpy(bytes_.data(), &size, sizeof size);
  file_.append(std::as_bytes(std::span(bytes_.data(), end)));
  newest_.clear();
}

void IdQueue::refill() {
  oldest_at_ = 0;
  if (file_offset_ == file_.size()) return oldest_.swap(newest_);
  BlockSize size = 0;
  file_.read(file_offset_, std::as_writable_bytes(std::span(&size, 1)));
  file_.read(file_offset_ + sizeof size, std::as_writable_bytes(std::span(bytes_).first(size)));
  file_offset_ += sizeof size + size;

  oldest_.resize(block_ids_);
  const std::uint8_t* at = bytes_.data();
  for (std::int64_t& id : oldest_) {
    std::uint64_t bits = 0;
    for (std::uint64_t byte = 0x80, shift = 0; byte >= 0x80; shift += 7) {
      byte = *at++;
      bits |= (byte & 0x7F) << shift;
    }
    id = static_cast<std::int64_t>(bits >> 1 ^ -(bits & 1));
  }
}

}  // namespace plaudit::classic
