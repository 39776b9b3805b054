// Cuts a text into sentences of tokens. A word that the vocabulary has is one token. Any other, and
// a run of a script without spaces, is cut into the longest pieces that it has, from the left.
// Training calls this same code.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "reader/model.h"
#include "text/characters.h"

namespace plaudit::reader {

/// A longer sentence is read in parts, which keeps the network's numbers in the nearest cache.
inline constexpr std::size_t kLongSentence = 128;
/// A longer word, or run without spaces, is read in parts too.
inline constexpr std::size_t kLongWordBytes = 96;
/// The last word may add a piece for each of its bytes, and for those of its last character.
inline constexpr std::size_t kMostSentenceTokens = kLongSentence + kLongWordBytes + 8;

/// Inside a word, a piece as short as this is not the word of that spelling, but an ending.
inline constexpr std::size_t kLongestEnding = 3;

struct Token {
  Entry entry;
  std::size_t begin;  ///< In bytes. The pieces of a word that has spaces round it share its span.
  std::size_t end;

  bool operator==(const Token&) const = default;
};

/// The key of a folded spelling. The 16 bytes after it must be readable.
std::uint64_t spelling_hash(std::string_view spelling, bool is_ending);

class Tokenizer {
 public:
  struct Sentence {
    std::span<const Token> tokens;
    std::size_t end;  ///< After its closing marks.
    Heading heading;
  };

  Tokenizer(const Model& model, std::string_view text, Heading heading);

  /// Writes up to kMostSentenceTokens tokens at `room`. At the end of the text there are none.
  Sentence next(Token* room);

 private:
  Entry find(std::uint64_t hash) const;
  /// The same, and faster where there is seldom anything to find.
  Entry find_piece(std::uint64_t hash) const;
  void add(Entry entry, std::size_t begin, std::size_t end) { *out_++ = {entry, begin, end}; }

  void add_ascii_words(const Token* limit);
  /// These two return whether the sentence ends there.
  bool add_word();
  bool add_sign(Character sign);
  void add_pieces(std::string_view word, std::size_t begin);
  void add_unspaced_run();
  bool is_full_stop(std::size_t begin) const;
  bool take_label();

  const Model& model_;
  std::string_view text_;
  Heading heading_;
  bool is_plain_;
  std::size_t at_ = 0;
  Token* first_ = nullptr;
  Token* out_ = nullptr;
};

}  // namespace plaudit::reader
