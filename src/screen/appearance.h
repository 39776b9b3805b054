#pragma once

#include <array>
#include <cstdint>

namespace plaudit {

/// What a reader sees in a character, whatever its code.
struct Appearance {
  /// Case-folded and without accents, so "ß" has two. Unused places are 0: all of them for an
  /// invisible character or an accent by itself.
  std::array<char32_t, 3> letters{};
  /// Another character that it can be mistaken for, an ASCII one if possible; or 0.
  char32_t look_alike = 0;
};

/// From ICU's normalisation, names and confusables (UTS #39). Each thread remembers recent answers.
Appearance appearance_of(char32_t code);

}  // namespace plaudit
