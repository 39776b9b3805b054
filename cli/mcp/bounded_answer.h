// A model has room for far less than the API may answer.
#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "display/json.h"

namespace plaudit::cli {

/// About ten thousand tokens.
inline constexpr std::size_t kMostAnswerBytes = 40'000;

/// The API's answer, with as many of its rows or reviews as fit. If anything is missing, the member
/// "cut" says what.
display::Json bounded_answer(const std::string& body,
                             std::size_t most_rows = std::numeric_limits<std::size_t>::max());

std::string without_members(const std::string& object, const std::vector<std::string_view>& names);

}  // namespace plaudit::cli
