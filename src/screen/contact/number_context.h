#pragma once

#include <cstddef>
#include <string_view>

#include "text/words.h"

namespace plaudit {

/// What the signs and words around a number, in the bytes of a PlainText, say that it is.
enum class NumberContext {
  kNone,
  kPhone,      ///< "call me on ..."
  kReference,  ///< "booking number ...", "rooms ..."
  kQuantity,   ///< A price or a measure.
  kFragment,   ///< It is part of a code, a time or a longer figure.
};

NumberContext context_of(std::string_view text, Span number);

/// Past an extension such as " ext. 12" that starts at `at`; `at` if there is none.
std::size_t skip_extension(std::string_view text, std::size_t at);

}  // namespace plaudit
