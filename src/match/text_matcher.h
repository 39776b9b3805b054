#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "match/matcher.h"
#include "match/word_filter.h"
#include "match/word_sieve.h"
#include "text/word_buffer.h"

namespace plaudit {

/// What one thread reuses from one search to the next.
struct MatchScratch {
  WordFilter::Scratch filter;
  std::vector<Match> matches;
  ScratchArray<Match> word_matches;
};

/// A Matcher with the filter that picks its candidates from a WordBuffer. Threads can share one.
class TextMatcher {
 public:
  explicit TextMatcher(std::vector<Term> terms, Negation negation = {})
      : matcher_(std::move(terms), std::move(negation)),
        filter_(matcher_),
        sieves_(WordSieve::all_for(matcher_)) {}

  const Matcher& matcher() const { return matcher_; }

  /// The fastest kind of buffer for a caller that only counts matches and words.
  WordBuffer::Positions positions_for_counting() const;

  /// None if the terms need the whole text.
  std::span<const WordSieve> sieves() const { return sieves_; }

  /// As in Matcher. The result lives in `scratch`.
  std::span<const Match> find(const WordBuffer& words, MatchScratch& scratch) const;

  /// Where a term may start. The result lives in `scratch`.
  std::span<const std::uint32_t> candidates(const WordBuffer& words, MatchScratch& scratch) const {
    return filter_.candidates(words, scratch.filter).positions;
  }
  /// As in Matcher, for some of those. The result lives in `scratch`.
  std::span<const Match> find_overlapping(const WordBuffer& words,
                                          std::span<const std::uint32_t> some,
                                          MatchScratch& scratch) const;
  /// The same one word at a time, so that memory does not grow with the matches.
  void for_each_overlapping(const WordBuffer& words, MatchScratch& scratch,
                            const std::function<void(const Match&)>& visit) const;

 private:
  Matcher matcher_;
  WordFilter filter_;
  std::vector<WordSieve> sieves_;
};

}  // namespace plaudit
