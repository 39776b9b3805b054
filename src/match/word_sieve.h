// A short list matches few words, so folding all the others is waste. The sieve finds the pieces of
// a text that have its matches, and only those are folded. For "clean", "bed" and "干净":
//
//     Cleaner, a big bed and a caf&#233;. 房间很干净的      Cleaner | bed | caf&#233; | 干净
//
// One vector pass over the raw bytes, where they lie, finds the places that matter: words whose
// first bytes look like a term's, and characters that folding may turn into such bytes. A plain
// word is a piece, and so are lone letters that spell a term. Anywhere else the piece is all
// between two spaces, or runs to the end of the clause if there are phrases. Pieces that overlap
// are joined.
//
// The plain twin is the whole text. tests/match/sieve_test.cpp compares their matches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/scratch_array.h"
#include "match/matcher.h"
#include "match/sieve_tables.h"
#include "text/padded_texts.h"

namespace plaudit {

using Texts = std::span<const std::string_view>;

/// Part of a text that reads the same by itself. At least 16 bytes can be read from its start.
struct Piece {
  const char* bytes;
  std::uint32_t size;
  std::uint32_t text;                        ///< Its number among those that were sifted.
  std::uint32_t term = PlainTerms::kNoTerm;  ///< If the sieve has seen that it is one.

  std::string_view view() const { return {bytes, size}; }
};

class WordSieve {
 public:
  /// What one thread reuses. A *place* is a text's number in the high half, and an offset in it.
  struct Scratch {
    PaddedTexts texts;
    ScratchArray<std::uint64_t> block_places;  ///< Where each block of 64 bytes starts.
    ScratchArray<std::uint64_t> marks;         ///< For each block, the bytes that matter.
    ScratchArray<std::uint32_t> busy_blocks;
    ScratchArray<std::uint64_t> places;
    ScratchArray<Piece> pieces;
  };

  /// None unless the terms are few, and need no words but their own. Otherwise one of each Reach
  /// that may suit them, since which is quickest depends on the text too.
  static std::vector<WordSieve> all_for(const Matcher& matcher);

  /// The texts are valid UTF-8, and `readable` is as in Batch. The pieces are in order, and live in
  /// `scratch`. There is no result if so much would be kept that it is quicker to fold it all.
  std::optional<std::span<const Piece>> sift(Texts texts,
                                             std::span<const std::string_view> readable,
                                             Scratch& scratch) const;

  /// Whether pieces tend to be whole clauses, which seldom recur.
  bool keeps_clauses() const { return (tables_.phrase_buckets & ~tables_.bytes.lone_buckets) != 0; }

 private:
  SieveTables tables_{};
};

}  // namespace plaudit
