#pragma once

#include <cstdint>

#include "index/draft.h"

namespace plaudit::index {

/// Marks as dead each new review that has no key and that an earlier input had, and returns how
/// many. Inputs are multisets: if the earlier ones have a review twice and this one three times,
/// one stays. index/identity.h says which reviews are the same.
std::uint64_t drop_repeats(Draft& draft, const RunOptions& run);

}  // namespace plaudit::index
