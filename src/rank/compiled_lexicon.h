#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "match/text_matcher.h"
#include "plaudit/scorer.h"
#include "rank/tally_row.h"

namespace plaudit {

/// What a Scorer holds: the distinct terms of a lexicon, their matcher and their summed weights.
class CompiledLexicon {
 public:
  CompiledLexicon(const Lexicon& lexicon, const ScorerOptions& options);

  const TextMatcher& text_matcher() const;
  const std::vector<std::string>& categories() const;

  /// The term as first written.
  const std::string& spelling(std::uint32_t term) const;
  /// Its weight over all categories.
  Points weight(std::uint32_t term) const;

  /// Adds the matches' hits and points to a tally row.
  void add_matches(std::span<const Match> matches, std::int64_t* row) const;
  /// Adds `count` hits of one term, none negated, to a tally row.
  void add_hits(std::uint32_t term, std::int64_t count, std::int64_t* row) const;
};

}  // namespace plaudit
