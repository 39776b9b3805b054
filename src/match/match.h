#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace plaudit {

struct Match {
  std::uint32_t term;  ///< Its place in the list that the Matcher was made from.
  std::uint32_t first_word;
  std::uint16_t word_count;
  bool flipped = false;  ///< One of the Matcher's negators changes the sign of its weight.
  bool denied = false;   ///< Its "[not]" row applies, by the rules of match/denial.h.

  /// To a user, both are negation.
  bool is_negated() const { return flipped || denied; }
  std::uint32_t end_word() const { return first_word + word_count; }

  friend bool operator==(const Match&, const Match&) = default;
};

/// One review's matches. Word positions refer to BatchMatcher::words().
struct ReviewMatches {
  std::size_t review;  ///< Its place in the batch.
  std::uint32_t first_word;
  std::uint32_t word_count;
  std::span<const Match> matches;
  /// How many there were before those that are not said of Scorer::things() were dropped.
  std::size_t unfiltered_hits = 0;
};

/// Takes from `rest` the matches that start before `end_word`.
inline std::span<const Match> take_before(std::span<const Match>& rest, std::uint32_t end_word) {
  std::size_t count = 0;
  while (count < rest.size() && rest[count].first_word < end_word) ++count;
  const std::span<const Match> taken = rest.first(count);
  rest = rest.subspan(count);
  return taken;
}

}  // namespace plaudit
