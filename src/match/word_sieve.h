// A short list matches few words, so folding all the others is waste. The sieve cuts a text down to
// an excerpt that has the same matches, and only that is folded. For "clean" and "bed":
//
//     Cleaner than most, a big bed and a caf&#233;.      Cleaner⏎bed⏎caf&#233;⏎
//
// One vector pass over the raw bytes finds the places that matter: words whose first bytes look
// like a term's, and what might hide such a word. A plain word is copied. Anywhere else the excerpt
// takes all between two spaces, or the rest of the clause if there are phrases.
//
// The plain twin is the whole text. tests/match/sieve_test.cpp compares their matches.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/scratch_array.h"
#include "match/matcher.h"
#include "text/joined_texts.h"

namespace plaudit {

class WordSieve {
 public:
  static constexpr std::size_t kPrefixBytes = 4;

  /// Terms are dealt into eight buckets. A letter has the same low four bits in both cases.
  struct Tables {
    /// For each place in a word and each value of those bits, the buckets that rule it out.
    alignas(16) std::array<std::array<std::uint8_t, 16>, kPrefixBytes> refusing;
    std::uint8_t phrase_buckets;
  };

  /// The places that matter in 64 bytes.
  struct Block {
    std::uint64_t places;
    std::size_t number;  ///< Of the block, or of the places before it.
  };

  /// What one thread reuses.
  struct Scratch {
    ScratchArray<Block> all_blocks;
    ScratchArray<Block> busy_blocks;
    ScratchArray<std::uint32_t> places;
  };

  /// Unset unless the terms are few, start in ASCII, and need no words but their own.
  static std::optional<WordSieve> of(const Matcher& matcher);

  /// Appends an excerpt of each text. Returns false instead if so much would be kept that it is
  /// quicker to fold it all.
  bool sift(JoinedTexts& texts, Scratch& scratch, JoinedTexts& excerpts) const;

 private:
  Tables tables_{};
};

}  // namespace plaudit
