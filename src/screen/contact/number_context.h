#pragma once

#include <cstddef>
#include <string_view>

#include "text/words.h"

namespace plaudit {

/// What the signs and words around a number, in the bytes of a PlainText, say that it is.
enum class NumberContext {
  kNone,
  kPhone,  ///< "call me on ..."
  // A phone's own form outweighs the next two, since anyone can put a word beside a number.
  kQuantity,   ///< A price or a measure.
  kNamed,      ///< "booking ...", "rooms ...", or a word that lacks its space.
  kReference,  ///< "booking number ..."
  kFragment,   ///< It is part of a code, a time or a longer figure.
};

NumberContext context_of(std::string_view text, Span number);

/// Past an extension such as " ext. 12" that starts at `at`; `at` if there is none.
std::size_t skip_extension(std::string_view text, std::size_t at);

}  // namespace plaudit
