#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/scratch_array.h"
#include "base/string_table.h"
#include "match/text_matcher.h"

namespace plaudit {

/// Matches a sieve's pieces, for one thread. A match's `first_word` is the number of its text. Each
/// result lasts until the next call.
class PieceMatcher {
 public:
  explicit PieceMatcher(const TextMatcher& matcher)
      : matcher_(matcher), words_(matcher.positions_for_counting()) {}

  /// For pieces that are mostly single words. Those recur endlessly, so each is folded and matched
  /// once and after that only looked up.
  std::span<const Match> look_up(std::span<const Piece> pieces);

  /// For pieces that seldom recur.
  std::span<const Match> find(std::span<const Piece> pieces);

 private:
  static constexpr std::uint32_t kNoTerm = PlainTerms::kNoTerm;

  std::span<const Match> find_and_remember(const Piece& piece);

  const TextMatcher& matcher_;
  StringTable known_;
  std::vector<std::uint32_t> term_of_known_;
  ScratchArray<Match> looked_up_;

  WordBuffer words_;
  MatchScratch scratch_;
  std::vector<Match> found_;
};

}  // namespace plaudit
