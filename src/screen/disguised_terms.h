#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "match/term.h"
#include "screen/trie.h"

namespace plaudit {

/// Terms compiled for the search for disguises. Immutable.
class DisguisedTerms {
 public:
  /// Letters of the trie that no text has: between a phrase's words, and after a stem.
  static constexpr char32_t kWordGap = 0x110000;
  static constexpr char32_t kAnyEnding = 0x110001;

  /// A term without words is never found.
  explicit DisguisedTerms(std::span<const Term> terms);

  /// Its strings are the terms, without accents.
  const Trie<char32_t>& trie() const { return trie_; }

  struct NodeFacts {
    /// The parent if it has the same letter, as at the end of "ass"; otherwise the root.
    std::uint32_t with_one_less = Trie<char32_t>::kRoot;
    bool may_end_word = false;   ///< Here, or with a shorter run of the last letter.
    bool is_stem = false;        ///< It has a child for kAnyEnding.
    bool is_one_letter = false;  ///< Over and over, as in "xx".
  };

  const NodeFacts& facts(std::uint32_t node) const { return facts_[node]; }

  /// The letters of terms, other than itself, that an ASCII character can stand for.
  std::u32string_view stands_for(char32_t ascii) const { return stands_for_[ascii]; }

  /// Passes over ordinary words: ASCII letters, with plain punctuation or a space after
  /// them, that do not start as any term does. `at` is not inside a word.
  std::size_t skip_ordinary_words(std::string_view text, std::size_t at) const;

 private:
  /// The first ASCII letters of an ordinary word, a byte each, and a node that they can lead to.
  struct Opening {
    std::uint32_t node;
    std::uint32_t letters = 0;
    int length = 0;
  };

  void add_stand_ins();
  void add_openings();
  void for_each_opening(const Opening& from, int most_letters,
                        const std::function<void(const Opening&)>& visit) const;

  Trie<char32_t> trie_;
  std::vector<NodeFacts> facts_;
  std::array<std::u32string, 128> stands_for_;
  std::vector<bool> openings_;
  std::vector<bool> phrase_openings_;  // Of words under four letters.
  std::vector<bool> pairs_;
};

}  // namespace plaudit
