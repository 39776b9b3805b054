#pragma once

#include <string_view>

#include "opinion/wishes.h"

namespace plaudit {

/// Reads wishes in any of the reader's languages, or in several, as wishes for the shared topics.
/// Never throws for the text.
WishList read_wishes_in_any_language(std::string_view text);

}  // namespace plaudit
