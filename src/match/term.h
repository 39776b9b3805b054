#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plaudit {

inline constexpr std::size_t kMaxTerms = 1'000'000;
inline constexpr std::size_t kMaxTermBytes = 1024;
inline constexpr std::size_t kMaxTermWords = 64;

/// A word or phrase to look for.
struct Term {
  std::vector<std::string> words;  ///< Folded; at least one.
  bool any_ending = false;         ///< The last word is a stem.

  /// Equal for two terms exactly when they match the same text.
  std::string key() const;
};

struct ParsedTerm {
  std::optional<Term> term;
  std::string_view
      problem;  ///< Why the word rules cannot match it as written, if there is no term.
};

/// Throws if the term is past a limit.
ParsedTerm parse_term(std::string_view written);

}  // namespace plaudit
