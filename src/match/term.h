#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/words.h"

namespace plaudit {

inline constexpr std::size_t kMaxTerms = 1'000'000;
inline constexpr std::size_t kMaxTermBytes = 1024;
inline constexpr std::size_t kMaxTermWords = 64;

/// What a lexicon's rows for a term mean to the matcher.
struct TermRules {
  bool negatable = true;     ///< It has a weight that a negator flips.
  bool deniable = false;     ///< It has a "[not]" row.
  bool only_denied = false;  ///< It has no other row, so elsewhere it is no hit.
  /// Its hit is withdrawn if the same cue denies a later one: "didn't have any problems".
  bool gives_way = false;
  bool is_complaint = false;  ///< A wish leaves it as it is: "the street could be noisy".
  bool weightless = false;    ///< An exception, which is no opinion.
};

/// A word or phrase to look for.
struct Term {
  std::vector<std::string> words;  ///< Folded; at least one.
  bool any_ending = false;         ///< The last word is a stem.
  TermRules rules;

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
/// The same for a term that has been split into `words` already.
ParsedTerm parse_term(std::string_view written, std::vector<Word> words);

/// The term of a lexicon's row. "[not] clean" gives the weight of "clean" where it is denied.
struct RowTerm {
  explicit RowTerm(std::string_view written)
      : is_denial(written.starts_with(kMark)), term(written.substr(is_denial ? kMark.size() : 0)) {}

  static constexpr std::string_view kMark = "[not] ";

  /// For a Lexicon's entries, all of which parse.
  Term parsed() const { return parse_term(term).term.value(); }
  /// Equal for two rows exactly when they weigh the same hits.
  std::string key() const { return parsed().key() + (is_denial ? "\v" : ""); }

  bool is_denial;
  std::string_view term;
};

}  // namespace plaudit
