#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "match/term.h"
#include "text/word_buffer.h"

namespace plaudit {

/// The filter for a short list. It tests the first bytes of all words at once, with no work for
/// each word: terms are dealt into eight buckets, a table look-up gives the buckets that a byte's
/// low four bits allow at its place, and a word passes if one bucket allows all its first bytes.
class PrefixFilter {
 public:
  /// With more than two terms in a bucket, too many mixtures of their letters pass.
  static constexpr std::size_t kMostTerms = 16;
  static constexpr std::size_t kPrefixBytes = 5;

  /// For each place in a word and each value of four bits, a bit for each bucket.
  using Tables = std::array<std::array<std::uint8_t, 16>, kPrefixBytes>;

  /// A block of folded text in which some word passed.
  struct Block {
    std::uint64_t starts;
    std::size_t number;
  };

  explicit PrefixFilter(std::span<const Term> terms);

  /// Returns how many candidates it wrote and located. There is room for each block and each word.
  std::size_t find(const WordBuffer& words, Block* blocks, std::uint32_t* candidates) const;

 private:
  alignas(16) Tables tables_{};
};

}  // namespace plaudit
