#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace plaudit {

/// How surely letters after a dot end a domain, and do not start a sentence that lacks its space.
enum class Ending : std::uint8_t {
  kUnknown,
  kWord,    ///< A top-level domain, but far more often a word: "it", "me", "shop".
  kLikely,  ///< One unless it has a capital, as a sentence would: "de", "info".
  kSure,    ///< "com".
};

/// `letters` are ASCII letters, in any case.
Ending classify_ending(std::string_view letters);

/// An ending in another script, such as "рф" or "中国".
struct ForeignEnding {
  Ending ending = Ending::kUnknown;
  std::size_t bytes = 0;
};

/// The one that `text`, which is UTF-8 and follows a dot, starts with.
ForeignEnding read_foreign_ending(std::string_view text);

}  // namespace plaudit
