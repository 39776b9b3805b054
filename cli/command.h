#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace plaudit::cli {

class Invocation;

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitHit = 1;
inline constexpr int kExitError = 2;

/// A flag's one definition, a constant. Parsing, help, the man page and completions come from it.
struct Flag {
  std::string_view name;  ///< Such as "--top".
  /// What follows the flag, such as "K"; empty for a switch. "FILE" is a path, which is completed
  /// and which -o may not overwrite. "a|b|c" allows only those.
  std::string_view value;
  std::string_view help;  ///< Whole sentences.
  bool repeatable = false;
  char letter = 0;  ///< The short form, if any.

  std::vector<std::string_view> choices() const;
  /// Such as "-o, --output FILE".
  std::string synopsis() const;
  /// `help`, and whether the flag can be repeated.
  std::string full_help() const;
};

struct FlagGroup {
  std::string_view title;
  std::vector<const Flag*> flags;
};

struct Command {
  std::string_view name;  ///< One word, or two as in "index build".
  /// For the usage line, such as "[FILE...] TERMS". If empty, operands are refused.
  std::string_view usage;
  std::string_view summary;      ///< One line, with no full stop.
  std::string_view description;  ///< A line break starts a paragraph.
  std::vector<std::string_view> examples;
  std::vector<FlagGroup> groups;
  int (*run)(Invocation&);  ///< Returns the exit status, or throws plaudit::Error.

  /// Those of all the groups, and kHelpFlag.
  std::vector<const Flag*> flags() const;
};

inline constexpr Flag kHelpFlag{.name = "--help", .help = "Show this help.", .letter = 'h'};

}  // namespace plaudit::cli
