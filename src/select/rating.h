#pragma once

#include <optional>
#include <string_view>

#include "plaudit/points.h"

namespace plaudit {

/// The number in a trimmed cell such as "4", "4,5", "4/5" or "4.0 out of 5 stars". Unset for
/// anything else, and for a million or more.
std::optional<Points> parse_rating(std::string_view written);

}  // namespace plaudit
