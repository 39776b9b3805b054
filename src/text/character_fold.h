// Most characters fold the same wherever they stand, given the kind of character before them. So a
// table can say what to write for each, and after which kinds that holds:
//
//     "Ж" is "ж"     after a gap or a letter, but a gap must part it from Hangul
//     "好" is a gap and "好"     after anything
//     a virama is itself     after a letter, but not after a mark that it might change places with
//
// The rest, such as an accent that may compose, is left to read_token(), which is the plain twin.
// tests/text/words_test.cpp compares them on every character after every kind.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "text/characters.h"

namespace plaudit {

/// What WordBuffer writes for one character.
class CharacterFold {
 public:
  /// What the folded text ends in.
  enum Ending : std::uint8_t {
    kGap = 1,
    kAsciiLetter = 2,
    kLetter = 4,
    kLetterAndMark = 8,
    kHangul = 16,
    kLoneLetter = 32,
    kLoneLetterAndMark = 64,
  };

  /// For the Basic Multilingual Plane. Filled on demand, since asking ICU about every code point
  /// would slow each start. Threads that race for an entry write the same value.
  class Table {
   public:
    /// Until learn() has been called for it, a character can follow nothing.
    CharacterFold operator[](char16_t code) const {
      return CharacterFold(entries_[code].load(std::memory_order_relaxed));
    }
    [[gnu::cold]] void learn(char16_t code) const;

   private:
    static std::atomic<std::uint64_t> all_[0x10000];

    /// Loops keep this in a register, where they would work out the address of `all_` each time.
    std::atomic<std::uint64_t>* entries_ = all_;
  };

  bool is_known() const { return bits_ != 0; }
  bool can_follow(unsigned ending) const { return (bits_ >> kFollowsShift & ending) != 0; }
  unsigned ending() const { return bits_ >> kEndingShift & 0xFF; }
  std::size_t size() const { return bits_ >> kSizeShift; }
  /// Writes rubbish after it, up to eight bytes in all.
  void write(char* out) const { std::memcpy(out, &bits_, sizeof bits_); }

  /// Whether it is a letter or a gap of two bytes that folds to two.
  bool keeps_two_bytes() const { return (bits_ & kKeepsTwoBytes) != 0; }
  void write_two_bytes(char* out) const { std::memcpy(out, &bits_, 2); }

 private:
  static constexpr std::uint64_t kKeepsTwoBytes = std::uint64_t{1} << 32;
  static constexpr std::uint64_t kIsKnown = std::uint64_t{1} << 33;
  static constexpr int kFollowsShift = 40;
  static constexpr int kEndingShift = 48;
  static constexpr int kSizeShift = 56;

  explicit CharacterFold(std::uint64_t bits) : bits_(bits) {}

  std::uint64_t bits_;  // The lowest four bytes are the folded ones.
};

/// The code point that the first two or three of these bytes encode. Otherwise a surrogate, which
/// can follow nothing.
inline constexpr char16_t kNoCharacter = 0xD800;

inline char16_t two_byte_code(std::uint32_t bytes) {
  const unsigned code = (bytes & 0x1F) << 6 | (bytes >> 8 & 0x3F);
  return (bytes & 0xC0E0) == 0x80C0 && code >= 0x80 ? code : kNoCharacter;
}

inline char16_t three_byte_code(std::uint32_t bytes) {
  const unsigned code = (bytes & 0x0F) << 12 | (bytes & 0x3F00) >> 2 | (bytes >> 16 & 0x3F);
  return (bytes & 0xC0C0F0) == 0x8080E0 && code >= 0x800 ? code : kNoCharacter;
}

/// The character that starts with these bytes, if a CharacterFold::Table has it.
inline Character short_character(std::uint32_t bytes) {
  if ((bytes & 0x80) == 0) return {bytes & 0x7F, 1};
  return (bytes & 0x20) == 0 ? Character{two_byte_code(bytes), 2}
                             : Character{three_byte_code(bytes), 3};
}

/// Whether the first three bytes are from U+4E00 to U+9FFF: lone letters that fold to themselves.
inline bool is_common_han(std::uint32_t bytes) {
  const std::uint32_t in_order = __builtin_bswap32(bytes);
  return (in_order - 0xE4B88000 < 0xEA000000 - 0xE4B88000) & ((bytes & 0xC0C000) == 0x808000);
}

/// The same for U+AC00 to U+D77F: Hangul syllables, which fold to themselves too.
inline bool is_common_hangul(std::uint32_t bytes) {
  const std::uint32_t in_order = __builtin_bswap32(bytes);
  return (in_order - 0xEAB08000 < 0xED9E0000 - 0xEAB08000) & ((bytes & 0xC0C000) == 0x808000);
}

}  // namespace plaudit
