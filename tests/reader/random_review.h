#pragma once

#include <array>

#include "support/random_text.h"

namespace plaudit::testing {

/// Words, signs, markup and broken bytes, run together.
inline std::string random_review(std::mt19937& random, std::size_t most_pieces) {
  static constexpr auto kPieces = std::to_array<std::string_view>({" ",
                                                                   " ",
                                                                   " ",
                                                                   " ",
                                                                   " good ",
                                                                   " dirty ",
                                                                   "room",
                                                                   "The",
                                                                   " but ",
                                                                   "not",
                                                                   "ROOM",
                                                                   "x",
                                                                   "Mr",
                                                                   "Cons",
                                                                   ":",
                                                                   ".",
                                                                   ". ",
                                                                   "...",
                                                                   ",",
                                                                   "!",
                                                                   "-",
                                                                   "'",
                                                                   "\"",
                                                                   "\n",
                                                                   "<br/>",
                                                                   "&quot;",
                                                                   "&#233;",
                                                                   "&",
                                                                   "@",
                                                                   "[",
                                                                   "`",
                                                                   "{",
                                                                   "4",
                                                                   "é",
                                                                   "e\u0301",
                                                                   "ß",
                                                                   "İ",
                                                                   "\u00AD",
                                                                   "ﷺ",
                                                                   "плохо",
                                                                   "ممتاز",
                                                                   "干净",
                                                                   "部屋が",
                                                                   "。",
                                                                   "，",
                                                                   "좋아요",
                                                                   "ดีมาก",
                                                                   "अच्छा",
                                                                   "👍",
                                                                   "\xFF",
                                                                   "\xE5\xB9",
                                                                   "\x01",
                                                                   "recommendations",
                                                                   "extraordinarily"});
  return random_text(random, kPieces, most_pieces);
}

}  // namespace plaudit::testing
