// Which reviews repeat earlier ones? Each is sketched by MinHash: for each of 48 hash functions,
// the least hash of any two neighbouring words. Two sketches agree in about the share of places
// that their reviews have pairs in common, which is 0.8 if one word in twenty was changed.
//
// Only reviews that agree in a whole band of four places are compared, and each only with the first
// and the latest before it. So the time is linear, even if every review is the same.
// Tested against exact shares in tests/suspect/copies_test.cpp.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "base/heartbeat.h"
#include "text/word_buffer.h"

namespace plaudit {

struct Sketch {
  static constexpr std::size_t kBands = 12;
  static constexpr std::size_t kBandBytes = 4;

  std::array<std::uint8_t, kBands * kBandBytes> least{};
  /// About how many different pairs of words it has, up to a hundred or so. A Han character counts
  /// as half a word.
  std::uint8_t length = 0;

  /// Of the words from `first` up to `end`.
  static Sketch of(const WordBuffer& words, std::uint32_t first, std::uint32_t end);

  /// Shorter ones, such as "Great stay, would come again", are written by many people alike.
  bool may_be_copy() const;
  bool is_like(const Sketch& other) const;
  std::uint32_t band(std::size_t number) const;
};

inline constexpr std::uint32_t kNoOriginal = ~std::uint32_t{0};

/// For each sketch, lowers `originals` to the place of an earlier one that agrees with it in this
/// band and is like it. Takes 12 bytes more for each.
void find_originals(const std::deque<Sketch>& sketches, std::size_t band,
                    std::span<std::uint32_t> originals, const Heartbeat& heartbeat);

}  // namespace plaudit
