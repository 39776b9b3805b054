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
  return slots_.capacity() * sizeof(Slot) + bytes_.capacity() +
         offsets_.capacity() * sizeof(std::size_t);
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

void StringTable::rehash(std::size_t slot_count) {
  LargeVector<Slot> old(slot_count);
  old.swap(slots_);
  slot_mask_ = slot_count - 1;
  shift_ = 64 - std::countr_zero(slot_count);
  // Half of the slots are empty, so a branch that passed over them would often be mispredicted.
  std::size_t count = 0;
  for (const Slot& slot : old) {
    old[count] = slot;
    count += slot.number != kAbsent ? 1 : 0;
  }
  for (const Slot& slot : std::span(old).first(count)) {
    const std::string_view text = slot.length > kInlineBytes ? (*this)[slot.number] : "";
    std::size_t at = Key::hash(text, slot.head, slot.tail) >> shift_;
    while (slots_[at].number != kAbsent) at = (at + 1) & slot_mask_;
    slots_[at] = slot;
  }
}

}  // namespace plaudit
