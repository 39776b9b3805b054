#pragma once

#include <cstdint>
#include <span>

#include "input/batch.h"
#include "match/text_matcher.h"
#include "text/word_blocks.h"

namespace plaudit {

/// One review's matches. Word positions refer to BatchMatcher::words().
struct ReviewMatches {
  std::size_t review;  ///< Its place in the batch.
  std::uint32_t first_word;
  std::uint32_t word_count;
  std::span<const Match> matches;
};

/// Matches whole batches, for one thread.
class BatchMatcher {
 public:
  BatchMatcher(const TextMatcher& matcher, WordBuffer::Positions positions)
      : matcher_(matcher), words_(positions) {}
  /// For counting only: words() cannot be read.
  explicit BatchMatcher(const TextMatcher& matcher)
      : BatchMatcher(matcher, matcher.positions_for_counting()) {}

  /// Calls `visit(const ReviewMatches&)` for every review, in order.
  template <class Visit>
  void for_each_review(const Batch& batch, Visit&& visit) {
    for_each_word_block(batch, words_, [&](std::size_t first, std::size_t end) {
      const std::span<const Match> matches = matcher_.find(words_, scratch_);
      auto next = matches.begin();
      for (std::size_t review = first; review < end; ++review) {
        const std::size_t text = (review - first) * batch.text_columns;
        const std::uint32_t first_word = words_.first_word(text);
        const std::uint32_t end_word = words_.first_word(text + batch.text_columns);
        const auto own = next;
        while (next != matches.end() && next->first_word < end_word) ++next;
        visit(ReviewMatches{review, first_word, end_word - first_word, {own, next}});
      }
    });
  }

  /// The current block, during a visit. A word's text column is
  /// `words().text_of(word) % batch.text_columns`.
  const WordBuffer& words() const { return words_; }

 private:
  const TextMatcher& matcher_;
  WordBuffer words_;
  MatchScratch scratch_;
};

}  // namespace plaudit
