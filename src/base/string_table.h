#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/large_array.h"

namespace plaudit {

inline std::uint64_t load_eight_bytes(const char* bytes) {
  std::uint64_t value = 0;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

/// With zeros past the end of a shorter text. Loads that overlap take the place of a loop.
inline std::uint64_t first_eight_bytes(std::string_view text) {
  const std::size_t size = text.size();
  if (size >= 8) return load_eight_bytes(text.data());
  const auto placed = [&](std::size_t at, std::size_t count) {
    std::uint32_t bytes = 0;
    std::memcpy(&bytes, text.data() + at, count);
    return std::uint64_t{bytes} << 8 * at;
  };
  if (size >= 4) return placed(0, 4) | placed(size - 4, 4);
  return size == 0 ? 0 : placed(0, 1) | placed(size / 2, 1) | placed(size - 1, 1);
}

/// kFirstBytes[n] keeps the first n bytes of a little-endian load, or all eight.
inline constexpr auto kFirstBytes = [] {
  std::array<std::uint64_t, 256> masks{};
  for (std::size_t n = 0; n < masks.size(); ++n) {
    masks[n] = n < 8 ? (std::uint64_t{1} << (8 * n)) - 1 : ~std::uint64_t{0};
  }
  return masks;
}();

/// What kFirstBytes is for the first eight bytes of up to 16, this is for the next eight.
inline constexpr auto kSecondBytes = [] {
  std::array<std::uint64_t, 17> masks{};
  std::copy_n(kFirstBytes.begin(), 9, masks.begin() + 8);
  return masks;
}();

/// Numbers distinct strings from 0, in order of arrival. One of up to 16 bytes sits in its slot,
/// so that looking up a word or a short id touches one cache line. A longer one has its hash there.
class StringTable {
 public:
  static constexpr std::uint32_t kAbsent = ~std::uint32_t{0};
  static constexpr std::size_t kInlineBytes = 16;

  /// A string, hashed and ready to be looked up.
  class Key {
   public:
    Key() = default;
    explicit Key(std::string_view text)
        : Key(text, first_eight_bytes(text),
              text.size() > 8 ? first_eight_bytes({text.data() + 8, text.size() - 8}) : 0) {}

    /// Faster, for text with kInlineBytes readable bytes from its start, as WordBuffer's words
    /// have.
    static Key padded(std::string_view text) {
      const std::size_t length = std::min(text.size(), kInlineBytes);
      return {text, load_eight_bytes(text.data()) & kFirstBytes[length],
              load_eight_bytes(text.data() + 8) & kSecondBytes[length]};
    }

    std::string_view text() const { return {bytes_, size_}; }

   private:
    friend StringTable;

    Key(std::string_view text, std::uint64_t head, std::uint64_t tail)
        : bytes_(text.data()), size_(text.size()), head_(head), tail_(tail) {
      if (size_ > kInlineBytes) [[unlikely]] {
        head_ = hash_long(text);
        tail_ = 0;
      }
      hash_ = hash(head_, tail_);
    }

    static std::uint64_t hash(std::uint64_t head, std::uint64_t tail) {
      const auto product =
          static_cast<__uint128_t>(head ^ 0xF39CC0605CEDC835) * (tail ^ 0x9E3779B97F4A7C15);
      return (static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64)) *
             0xD6E8FEB86659FD93;
    }
    static std::uint64_t hash_long(std::string_view text);

    // No initialisers, so that an array of keys costs nothing to declare.
    const char* bytes_;
    std::size_t size_;
    std::uint64_t head_;
    std::uint64_t tail_;
    std::uint64_t hash_;
  };

  StringTable() {
    offsets_.push_back(0);
    rehash(16);
  }

  std::uint32_t find(const Key& key) const { return slots_[locate(key)].number; }
  std::uint32_t find(std::string_view text) const { return find(Key(text)); }

  /// The string's number; size() beforehand if it is new.
  std::uint32_t insert(const Key& key) {
    const std::size_t slot = locate(key);
    return slots_[slot].number != kAbsent ? slots_[slot].number : append(key, slot);
  }
  std::uint32_t insert(std::string_view text) { return insert(Key(text)); }
  /// As insert() for each in turn, but their cache misses overlap.
  void insert_all(std::span<const std::string_view> texts, std::span<std::uint32_t> numbers);

  [[gnu::always_inline]] void prefetch(const Key& key) const {
    const std::size_t at = key.hash_ >> shift_;
    __builtin_prefetch(&slots_[at]);
    // A search often goes on to the next slots, which may be in the next two cache lines.
    __builtin_prefetch(&slots_[(at + 2) & slot_mask_].number);
    __builtin_prefetch(&slots_[(at + 4) & slot_mask_].number);
  }

  /// Makes room for `count` strings. Room to spare makes look-ups faster.
  void reserve(std::size_t count);

  std::uint32_t size() const { return static_cast<std::uint32_t>(offsets_.size() - 1); }
  std::size_t memory_bytes() const;

  /// Valid until the next insert().
  std::string_view operator[](std::uint32_t number) const {
    return {bytes_.data() + offsets_[number], offsets_[number + 1] - offsets_[number]};
  }

 private:
  struct Slot {
    std::uint64_t head = 0;
    std::uint64_t tail = 0;
    std::uint32_t length = 0;
    std::uint32_t number = kAbsent;
  };

 public:
  /// For a loop that does little but find(): all it needs stays in registers.
  class Finder {
   public:
    explicit Finder(const StringTable& table)
        : table_(table), slots_(table.slots_.begin()), shift_(table.shift_) {}

    /// As Key::padded().
    std::uint32_t find_padded(std::string_view text) const {
      if (text.size() <= kInlineBytes) [[likely]] {
        const Key key = Key::padded(text);
        if (const Slot& slot = slots_[key.hash_ >> shift_]; ends_search(slot, key)) [[likely]] {
          return slot.number;
        }
      }
      return table_.find_out_of_line(text);
    }

   private:
    const StringTable& table_;
    const Slot* slots_;
    int shift_;
  };

 private:
  /// One branch for "found" and "absent", which no predictor could tell apart.
  static bool ends_search(const Slot& slot, const Key& key) {
    const std::uint64_t difference =
        (slot.head ^ key.head_) | (slot.tail ^ key.tail_) | (slot.length ^ key.size_);
    return std::min<std::uint64_t>(difference, slot.number ^ kAbsent) == 0;
  }

  [[gnu::noinline, gnu::pure]] std::uint32_t find_out_of_line(std::string_view text) const {
    return find(text);
  }

  /// The slot that holds the key, or the empty one where it belongs.
  std::size_t locate(const Key& key) const {
    for (std::size_t at = key.hash_ >> shift_;; at = (at + 1) & slot_mask_) {
      const Slot& slot = slots_[at];
      if (!ends_search(slot, key)) [[unlikely]] {
        continue;
      }
      if (key.size_ <= kInlineBytes) [[likely]] {
        return at;
      }
      if (slot.number == kAbsent || (*this)[slot.number] == key.text()) return at;
    }
  }

  /// A long key's number may be that of another string with the same hash.
  void find_all(std::span<const Key> keys, std::span<std::uint32_t> numbers) const;
  void insert_group(std::span<const std::string_view> texts, std::span<std::uint32_t> numbers);
  std::uint32_t append(const Key& key, std::size_t slot);
  void rehash(std::size_t slot_count);
  /// Fails if the search for an empty slot would pass any below `least`.
  bool place(const Slot& slot, std::size_t least);

  LargeArray<Slot> slots_;
  std::size_t slot_mask_ = 0;
  int shift_ = 0;
  std::string bytes_;
  LargeArray<std::size_t> offsets_;
};

}  // namespace plaudit
