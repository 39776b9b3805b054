#pragma once

#include <cstdint>
#include <string_view>

#include "index/draft.h"

namespace plaudit::index {

/// What a key is compared as: empty for one such as NULL, and 7 for the 7.0 that pandas writes.
std::string_view compared_key(std::string_view cell);

/// Strikes out each review whose key is also that of a later row, and returns how many. Only the
/// segments numbered above `last_old_segment` can have brought such a row.
std::uint64_t strike_replaced(Draft& draft, const Folder& folder, std::uint64_t last_old_segment,
                              const RunOptions& run);

}  // namespace plaudit::index
