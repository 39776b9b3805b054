#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "command.h"

namespace plaudit::cli {

inline constexpr std::size_t kMostValueBytes = 2000;
inline constexpr std::size_t kMostRepeats = 20;
inline constexpr std::size_t kMostRequestTerms = 200;

/// A flag, as a route takes it.
struct Parameter {
  const Flag* flag;
  bool is_required = false;
  std::optional<std::int64_t> most;  ///< Of a number.
  std::int64_t least = 0;

  std::string_view name() const { return flag->name.substr(2); }
  bool is_whole_number() const { return flag->value == "N" || flag->value == "K"; }
};

/// A query as the flags' values. Throws at a name that is not among `known`, and past the limits.
jobs::Options::Values parse_parameters(std::string_view query, std::span<const Parameter> known);

/// Spells an option in a message, as in "by=fair".
std::string as_parameter(std::string_view name, std::string_view value);

}  // namespace plaudit::cli
