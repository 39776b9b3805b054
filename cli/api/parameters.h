#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "command.h"

namespace plaudit::cli {

inline constexpr std::size_t kMostValueBytes = 2000;
inline constexpr std::size_t kMostRepeats = 20;
inline constexpr std::size_t kMostRequestTerms = 200;

/// Names and values, as a query has them.
using Parameters = std::vector<std::pair<std::string, std::string>>;

/// The flags' values. Throws at a name that is not among `known`, and past the limits.
jobs::Options::Values parse_parameters(Parameters given, std::span<const Flag* const> known);

/// Spells an option in a message, as in "by=fair".
std::string as_parameter(std::string_view name, std::string_view value);

}  // namespace plaudit::cli
