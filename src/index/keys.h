#pragma once

#include <cstdint>

#include "index/draft.h"

namespace plaudit::index {

/// Strikes out each review whose key is also that of a later row, and returns how many. Only the
/// segments numbered above `last_old_segment` can have brought such a row. An empty key is none.
std::uint64_t strike_replaced(Draft& draft, const Folder& folder, std::uint64_t last_old_segment,
                              const RunOptions& run);

}  // namespace plaudit::index
