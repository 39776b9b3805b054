// A short list matches few words, so folding all the others is waste. The sieve cuts a text down to
// an excerpt that has the same matches, and only that is folded. For "clean", "bed" and "干净":
//
//     Cleaner, a big bed and a caf&#233;. 房间很干净的      Cleaner⏎bed⏎caf&#233;⏎干净⏎
//
// One vector pass over the raw bytes finds the places that matter: words whose first bytes look
// like a term's, and characters that folding may turn into such bytes. A plain word is copied, and
// so are as many Han characters as the term has. Anywhere else the excerpt takes all between two
// spaces, or the rest of the clause if there are phrases. Pieces that touch are joined.
//
// The plain twin is the whole text. tests/match/sieve_test.cpp compares their matches.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/scratch_array.h"
#include "match/matcher.h"
#include "text/joined_texts.h"

namespace plaudit {

class WordSieve {
 public:
  /// How many bytes of a word are tested. A narrow sieve is quicker, but knows only ASCII.
  static constexpr std::size_t kNarrowPrefix = 4;
  static constexpr std::size_t kWidePrefix = 6;

  /// By a byte's low four bits, which are the same for a letter and its capital.
  using Table = std::array<std::uint8_t, 16>;

  /// Terms are dealt into eight buckets.
  struct Tables {
    /// For each place in a word, the buckets that its byte rules out.
    alignas(16) std::array<Table, kWidePrefix> refusing;
    /// A *steady* character folds to one, whatever its neighbours, and `refusing` knows it as a
    /// spelling of that one. ASCII is. So are those whose first byte has the high bits
    /// `steady_row`, and whose second is one of `steady_count` from `first_steady` on.
    Table first_steady;
    Table steady_count;
    std::uint8_t steady_row;  ///< 0 if the prefixes are narrow.
    /// Of terms that start with a lone letter. The prefix goes on into their second word.
    std::uint8_t lone_buckets;
    std::uint8_t phrase_buckets;
    std::array<std::uint8_t, 256> most_words;  ///< By a set of buckets.
    std::bitset<1024> in_prefixes;             ///< By the low bits of a folded code point.
  };

  /// What one thread reuses.
  struct Scratch {
    ScratchArray<std::uint64_t> marks;  ///< For each 64 bytes, the places that matter.
    ScratchArray<std::uint32_t> busy_blocks;
    ScratchArray<std::uint32_t> places;
  };

  /// None unless the terms are few, and need no words but their own. Terms in ASCII get two: a
  /// narrow one for text that is mostly ASCII too, and a wide one for text that is not.
  static std::vector<WordSieve> all_for(const Matcher& matcher);

  /// Appends an excerpt of each text, which is valid UTF-8. Returns false instead if so much would
  /// be kept that it is quicker to fold it all.
  bool sift(JoinedTexts& texts, Scratch& scratch, JoinedTexts& excerpts) const;

  /// Whether an excerpt's lines may be whole clauses, which seldom recur.
  bool keeps_clauses() const { return (tables_.phrase_buckets & ~tables_.lone_buckets) != 0; }

 private:
  Tables tables_{};
};

/// Writes the offset of each line of an excerpt, then its size, and up to 64 entries of rubbish.
/// Returns how many lines it has.
std::size_t find_line_starts(std::string_view excerpt, std::uint32_t* starts);

}  // namespace plaudit
