#include "base/string_table.h"

#include <xxhash.h>

#include <bit>
#include <span>

#include "plaudit/error.h"

namespace plaudit {

static_assert(std::endian::native == std::endian::little, "keys are cut from little-endian loads");

std::uint64_t StringTable::Key::hash_long(std::string_view text) {
  return XXH3_64bits(text.data(), text.size());
}

void StringTable::reserve(std::size_t count) {
  if (2 * count > slots_.size()) rehash(std::bit_ceil(2 * count));
}

std::size_t StringTable::memory_bytes() const {
  return slots_.memory_bytes() + bytes_.capacity() + offsets_.memory_bytes();
}

std::uint32_t StringTable::append(const Key& key, std::size_t slot) {
  const std::uint32_t number = size();
  if (number == kAbsent) throw Error("more than 4,294,967,294 distinct ids or words");
  slots_[slot] = {key.head_, key.tail_, static_cast<std::uint32_t>(key.size_), number};
  bytes_.append(key.text());
  offsets_.push_back(bytes_.size());
  reserve(size());
  return number;
}

// In place, from the last slot down. A string's new slot is about twice as far along as its old
// one, so all but a few land among those that have been emptied already.
void StringTable::rehash(std::size_t slot_count) {
  constexpr std::size_t kGroup = 64;
  std::size_t unmoved = slots_.size();
  slots_.resize(slot_count);
  slot_mask_ = slot_count - 1;
  shift_ = 64 - std::countr_zero(slot_count);
  std::vector<Slot> waiting;
  std::array<Slot, kGroup> group;
  while (unmoved > 0) {
    // Half of the slots are empty, so a branch that passed over them would often be mispredicted.
    std::size_t count = 0;
    for (std::size_t left = std::min(kGroup, unmoved); left > 0; --left) {
      Slot& slot = slots_[--unmoved];
      group[count] = slot;
      count += slot.number != kAbsent ? 1 : 0;
      slot = {};
    }
    for (const Slot& slot : std::span(group).first(count)) {
      if (!place(slot, unmoved)) waiting.push_back(slot);
    }
  }
  for (const Slot& slot : waiting) place(slot, 0);
}

inline bool StringTable::place(const Slot& slot, std::size_t least) {
  const std::string_view text = slot.length > kInlineBytes ? (*this)[slot.number] : "";
  for (std::size_t at = Key::hash(text, slot.head, slot.tail) >> shift_; at >= least;
       at = (at + 1) & slot_mask_) {
    if (slots_[at].number != kAbsent) continue;
    slots_[at] = slot;
    return true;
  }
  return false;
}

}  // namespace plaudit
