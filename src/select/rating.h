#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "plaudit/points.h"

namespace plaudit {

/// The number, with a point, in a trimmed cell that is plainly a rating in words or signs: "4/5",
/// "4,0 von 5 Sternen", "Rated 4", "FOUR" or "★★★★☆". Empty for anything else.
std::string number_in_rating(std::string_view cell);

/// For a column of ratings, so it also takes a bare number, and any scale, as in "3/4". Unset for
/// anything else, and for a million or more.
std::optional<Points> parse_rating(std::string_view cell);

}  // namespace plaudit
