#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "plaudit/explain.h"
#include "text/words.h"

namespace plaudit {

/// A quotation shows at most this many code points before its hit, of it, and after it.
inline constexpr std::size_t kQuotationReach = 90;

/// Ids and terms that are longer are shortened for display.
inline constexpr std::size_t kLongestName = 200;

/// Sets a quotation's `before`, `hit` and `after`. Takes the same time for a text of any length.
Quotation quote(std::string_view text, Span hit);

/// The text, or its start and "…" if it has more than `most` code points. A letter is not parted
/// from its marks.
std::string shorten(std::string_view text, std::size_t most);

}  // namespace plaudit
