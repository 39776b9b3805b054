#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "text/contractions.h"

namespace plaudit {

/// A stretch of a text, in bytes.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  friend bool operator==(const Span&, const Span&) = default;
};

struct Word {
  std::string folded;
  Span span;
  bool starts_clause = false;  ///< The first word does, and each one after a clause end.
  /// Within a clause. A dash stops negation, as in "no lift - clean room", but a phrase crosses it,
  /// since some exports write "top - notch".
  bool follows_dash = false;

  friend bool operator==(const Word&, const Word&) = default;
};

/// The word rules, one character at a time. This is the plain twin of WordBuffer. An index stores
/// words, so see kWordRulesVersion in index/manifest.h before giving any text other ones.
std::vector<Word> split_words(std::string_view text);

/// A word, or one character that is not part of any.
struct Token {
  enum class Kind { kWord, kSeparator, kDash, kClauseEnd };
  Kind kind;
  std::size_t end;
};

/// Reads the token that starts at `at`. A word's folded form, never empty, replaces `folded`.
Token read_token(std::string_view text, std::size_t at, std::string& folded);

}  // namespace plaudit
