#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/scratch_array.h"
#include "base/string_table.h"
#include "match/text_matcher.h"
#include "text/joined_texts.h"

namespace plaudit {

/// Matches a sieve's excerpts, for one thread. Their lines are mostly single words, and recur
/// endlessly, so each is folded and matched once and after that only looked up.
class ExcerptMatcher {
 public:
  explicit ExcerptMatcher(const TextMatcher& matcher)
      : matcher_(matcher), words_(matcher.positions_for_counting()) {}

  /// A match's `first_word` is the offset of its line. The result lasts until the next call.
  std::span<const Match> find(JoinedTexts& excerpts);

 private:
  struct Terms {
    std::uint32_t term;  ///< If a line has several, where they are in `terms_`.
    std::uint32_t count;
  };

  void match_new_lines();

  const TextMatcher& matcher_;
  StringTable lines_;
  std::vector<Terms> terms_of_line_;
  std::vector<std::uint32_t> terms_;

  ScratchArray<std::uint32_t> starts_;
  ScratchArray<std::uint32_t> numbers_;
  ScratchArray<Match> matches_;
  WordBuffer words_;
  MatchScratch scratch_;
};

}  // namespace plaudit
