#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/options.h"

namespace plaudit::cli {

using jobs::Flag;
using jobs::FlagGroup;

class Invocation;

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitHit = 1;
inline constexpr int kExitError = 2;

struct Command {
  std::string_view name;  ///< One word, or two as in "index build".
  /// For the usage line, such as "[FILE...] TERMS". If empty, operands are refused.
  std::string_view usage;
  std::string_view summary;      ///< One line, with no full stop.
  std::string_view description;  ///< A line break starts a paragraph.
  std::vector<std::string_view> examples;
  std::vector<FlagGroup> groups;
  std::function<int(Invocation&)> run;  ///< Returns the exit status, or throws plaudit::Error.
  std::string_view heading;             ///< What the help lists it under. all_commands() sets it.

  /// Those of all the groups, and kHelpFlag.
  std::vector<const Flag*> flags() const;
};

inline constexpr Flag kHelpFlag{.name = "--help", .help = "Show this help.", .letter = 'h'};

}  // namespace plaudit::cli
