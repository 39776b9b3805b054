// The words that negation goes by, which a Language gives. match/denial.h has the rules.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace plaudit {

/// A word or phrase that says that what follows is not so.
enum class Cue : std::uint8_t {
  kNone,
  kNo,     ///< "no", "without": it governs a noun, so it has a short reach.
  kNot,    ///< "not", "wasn't"
  kNever,  ///< "never", "couldn't": before a comparison it stresses, as in "couldn't be better".
  kWish,   ///< "wish", "would have been": it has a long reach, and a negator there undoes it.
  kIdiom,  ///< "not only": it holds a negator but denies nothing.
};

/// What a word does between a cue and a hit.
enum class ScopeWord : std::uint8_t {
  kOrdinary,
  kFiller,      ///< "really", "a": it uses up none of the reach.
  kOr,          ///< It carries the denial past a hit, as in "not clean or quiet".
  kComparison,  ///< "nicer", "such"
  kAnd,         ///< It ends a scope, but carries a wish on: "could be cleaner and quieter".
  kEnd,         ///< "but", "because"
};

struct CuePhrase {
  std::vector<std::string> words;
  Cue cue;
};

/// The words that a Matcher's two kinds of negation go by. All are folded.
struct Negation {
  /// In a list of negators, any word that ends in it.
  static constexpr std::string_view kAnyContraction = "n't";

  /// They flip the sign of a user's own terms. With none, nothing is flipped.
  std::vector<std::string> negators;
  std::vector<std::string> ends;  ///< No negator reaches past one of these.
  /// Phrases such as "not only", whose first word flips nothing after them.
  std::vector<std::vector<std::string>> idioms;

  std::vector<CuePhrase> cues;  ///< They deny the terms that have a "[not]" row.
  std::vector<std::pair<std::string, ScopeWord>> scope_words;
};

}  // namespace plaudit
