#include "base/string_table.h"

#include <xxhash.h>

#include <bit>
#include <span>

#include "plaudit/error.h"

namespace plaudit {

namespace {

/// So many strings are looked up together, so that their cache misses overlap.
constexpr std::size_t kGroupStrings = 256;

/// Places in a group. Choosing them takes no branch, which could not be predicted.
class Places {
 public:
  void add_if(bool is_wanted, std::size_t place) {
    places_[size_] = static_cast<std::uint16_t>(place);
    size_ += is_wanted ? 1 : 0;
  }
  /// Empties the list. What it returns may be read in order while some of it is added again.
  std::span<const std::uint16_t> take() { return {places_.data(), std::exchange(size_, 0)}; }
  bool empty() const { return size_ == 0; }

 private:
  std::array<std::uint16_t, kGroupStrings> places_;
  std::size_t size_ = 0;
};

}  // namespace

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

// All look at their first slot, then those that must go on look at their second, and so on.
void StringTable::find_all(std::span<const Key> keys, std::span<std::uint32_t> numbers) const {
  const Slot* const slots = slots_.begin();
  const int shift = shift_;
  const std::size_t mask = slot_mask_;
  Places searching;
  const auto look = [&](std::size_t n, std::size_t step) {
    const Slot& slot = slots[((keys[n].hash_ >> shift) + step) & mask];
    searching.add_if(!ends_search(slot, keys[n]), n);
    numbers[n] = slot.number;
  };
  for (std::size_t n = 0; n < keys.size(); ++n) look(n, 0);
  for (std::size_t step = 1; !searching.empty(); ++step) {
    for (const std::size_t n : searching.take()) look(n, step);
  }
}

void StringTable::insert_group(std::span<const std::string_view> texts,
                               std::span<std::uint32_t> numbers) {
  std::array<Key, kGroupStrings> keys;
  bool has_long = false;
  for (std::size_t n = 0; n < texts.size(); ++n) {
    prefetch(*std::construct_at(&keys[n], texts[n]));
    has_long |= texts[n].size() > kInlineBytes;
  }
  find_all(std::span(keys).first(texts.size()), numbers);

  Places in_doubt;
  for (std::size_t n = 0; n < texts.size(); ++n) {
    in_doubt.add_if((numbers[n] == kAbsent) | (texts[n].size() > kInlineBytes), n);
  }
  const std::span<const std::uint16_t> places = in_doubt.take();
  if (has_long) {
    for (const std::size_t n : places) {
      if (numbers[n] != kAbsent) __builtin_prefetch(&offsets_[numbers[n]]);
    }
    for (const std::size_t n : places) {
      if (numbers[n] == kAbsent) continue;
      __builtin_prefetch(bytes_.data() + offsets_[numbers[n]]);
      __builtin_prefetch(bytes_.data() + offsets_[numbers[n]] + texts[n].size() - 1);
    }
  }
  for (const std::size_t n : places) {
    if (numbers[n] == kAbsent || (*this)[numbers[n]] != texts[n]) numbers[n] = insert(keys[n]);
  }
}

void StringTable::insert_all(std::span<const std::string_view> texts,
                             std::span<std::uint32_t> numbers) {
  for (std::size_t first = 0; first < texts.size(); first += kGroupStrings) {
    const std::size_t size = std::min(kGroupStrings, texts.size() - first);
    insert_group(texts.subspan(first, size), numbers.subspan(first, size));
  }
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
  for (std::size_t at = Key::hash(slot.head, slot.tail) >> shift_; at >= least;
       at = (at + 1) & slot_mask_) {
    if (slots_[at].number != kAbsent) continue;
    slots_[at] = slot;
    return true;
  }
  return false;
}

}  // namespace plaudit
