#pragma once

#include <cstddef>
#include <cstdint>

// How the stream codes a word number. Each word has one head byte. For the most frequent words,
// two thirds of English text, that is the number. The rest also have a tail byte, and the rarest
// an extra number too. Heads, tails and extras are kept apart so that vectors can expand them.
namespace plaudit::index {

inline constexpr std::uint32_t kDirectHeads = 208;
inline constexpr std::uint32_t kRareHead = 255;

constexpr std::uint32_t number_from(std::uint32_t head, std::uint32_t tail) {
  return kDirectHeads + (head - kDirectHeads) * 256 + tail;
}

struct Expansion {
  const std::uint8_t* heads;
  std::uint32_t size;
  const std::uint8_t* tail;  ///< 16 bytes can be loaded from here, up to `tails_end`.
  const std::uint8_t* tails_end;

  std::uint32_t* numbers;  ///< Gets each word's number, less its extra.
  std::uint32_t* rare;     ///< Gets the places of the words that have an extra. Room for size + 1.

  std::uint32_t done = 0;
  std::uint32_t rare_count = 0;
};

/// Stops early, with `tail` past `tails_end`, if there are too few tails.
void expand(Expansion& expansion);

}  // namespace plaudit::index
