#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "match/matcher.h"
#include "match/word_filter.h"
#include "text/word_buffer.h"

namespace plaudit {

/// What one thread reuses from one search to the next.
struct MatchScratch {
  WordFilter::Scratch filter;
  std::vector<Match> matches;
};

/// A Matcher with the filter that picks its candidates from a WordBuffer. Immutable.
class TextMatcher {
 public:
  explicit TextMatcher(std::vector<Term> terms, std::vector<std::string> negators = {})
      : matcher_(std::move(terms), std::move(negators)), filter_(matcher_) {}

  const Matcher& matcher() const { return matcher_; }

  /// The fastest kind of buffer for a caller that only counts matches and words.
  WordBuffer::Positions positions_for_counting() const;

  /// As in Matcher. The result lives in `scratch`.
  std::span<const Match> find(const WordBuffer& words, MatchScratch& scratch) const;

  /// Matcher::find_overlapping() one word at a time, so that memory does not grow with the matches.
  void for_each_overlapping(const WordBuffer& words, MatchScratch& scratch,
                            const std::function<void(const Match&)>& visit) const;

 private:
  Matcher matcher_;
  WordFilter filter_;
};

}  // namespace plaudit
