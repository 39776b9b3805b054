#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/race.h"
#include "input/batch.h"
#include "match/excerpt_matcher.h"
#include "match/text_matcher.h"
#include "text/word_blocks.h"

namespace plaudit {

/// Matches whole batches, for one thread.
class BatchMatcher {
 public:
  BatchMatcher(const TextMatcher& matcher, WordBuffer::Positions positions)
      : matcher_(matcher), words_(positions) {}

  enum class Counting {
    kMatchesAndWords,
    /// Much faster for a short list. ReviewMatches::word_count may then be anything.
    kMatches,
  };
  /// For counting only: words() cannot be read.
  BatchMatcher(const TextMatcher& matcher, Counting counting)
      : BatchMatcher(matcher, matcher.sieves().first(
                                  counting == Counting::kMatches ? matcher.sieves().size() : 0)) {}
  /// It takes whichever proves quickest: one of these sieves of the matcher's, or none.
  BatchMatcher(const TextMatcher& matcher, std::span<const WordSieve> sieves)
      : matcher_(matcher), sieves_(sieves), words_(matcher.positions_for_counting()) {}

  /// Calls `visit(const ReviewMatches&)` for every review, in order.
  template <class Visit>
  void for_each_review(const Batch& batch, Visit&& visit) {
    const auto visit_block = [&](std::size_t first, std::size_t end) {
      std::span<const Match> matches = find_in_block();
      for (std::size_t review = first; review < end; ++review) {
        const std::size_t text = (review - first) * batch.text_columns;
        const std::uint32_t first_word = first_word_of(text);
        const std::uint32_t end_word = first_word_of(text + batch.text_columns);
        const std::span<const Match> own = take_before(matches, end_word);
        visit(ReviewMatches{review, first_word, end_word - first_word, own, own.size()});
      }
    };
    split(batch.size(), visit_block, [&](std::size_t first, std::size_t bytes, JoinedTexts& texts) {
      return append_reviews(batch, first, bytes, texts);
    });
  }

  /// The same for runs of reviews that need not be told apart, which is quicker. Run n has the
  /// reviews from `firsts[n]` up to `firsts[n + 1]`, and ReviewMatches::review is n.
  template <class Visit>
  void for_each_run(const Batch& batch, std::span<const std::uint32_t> firsts, Visit&& visit) {
    const auto visit_block = [&](std::size_t first, std::size_t end) {
      std::span<const Match> matches = find_in_block();
      for (std::size_t run = first; run < end; ++run) {
        const std::uint32_t first_word = first_word_of(run - first);
        const std::uint32_t end_word = first_word_of(run - first + 1);
        visit(
            ReviewMatches{run, first_word, end_word - first_word, take_before(matches, end_word)});
      }
    };
    const std::size_t count = firsts.size() - 1;
    split(count, visit_block, [&](std::size_t run, std::size_t bytes, JoinedTexts& texts) {
      const std::string_view* text = &batch.texts[firsts[run] * batch.text_columns];
      do {
        const auto* const end = batch.texts.data() + firsts[run + 1] * batch.text_columns;
        for (texts.append(*text++); text != end; ++text) texts.extend(*text);
      } while (++run < count && texts.size() < bytes);
      return run;
    });
  }

  /// The current block, during a visit. A word's text column is
  /// `words().text_of(word) % batch.text_columns`.
  const WordBuffer& words() const { return words_; }

 private:
  std::span<const Match> find_in_block() {
    return is_looked_up_ ? excerpt_matcher_.find(words_.texts()) : matcher_.find(words_, scratch_);
  }

  std::uint32_t first_word_of(std::size_t text) {
    if (!is_looked_up_) return words_.first_word(text);
    const JoinedTexts& excerpts = words_.texts();
    return text < excerpts.starts().size() ? excerpts.starts()[text] : excerpts.size();
  }

  /// `append(first, enough_bytes, texts)` is like append_reviews().
  template <class Visit, class Append>
  void split(std::size_t count, const Visit& visit_block, const Append& append) {
    constexpr std::size_t kSieveBytes = 12 << 10;
    const WordSieve* sieve = race_.way() < sieves_.size() ? &sieves_[race_.way()] : nullptr;
    const auto start = sieves_.empty() ? Race::Clock::time_point() : Race::Clock::now();
    std::size_t bytes = 0;
    int pause = 1;
    int blocks_until_sieve = 0;
    for (std::size_t first = 0, end = 0; first < count; first = end) {
      words_.clear();
      while (sieve != nullptr && blocks_until_sieve <= 0 && end < count && !words_.is_full()) {
        unsifted_.clear();
        const std::size_t next = append(end, kSieveBytes, unsifted_);
        if (sieve->sift(unsifted_, sieve_scratch_, words_.texts())) {
          bytes += unsifted_.size();
          end = next;
          pause = 1;
        } else {
          // Text that does not suit the sieve, such as that of another script, tends to go on.
          blocks_until_sieve = pause = std::min(2 * pause, kLongestPause);
        }
      }
      is_looked_up_ = end > first && !sieve->keeps_clauses();
      if (end == first) {
        end = append(first, WordBuffer::kFullBytes, words_.texts());
        bytes += words_.texts().size();
        --blocks_until_sieve;
      }
      if (!is_looked_up_) words_.split();
      visit_block(first, end);
    }
    if (!sieves_.empty()) race_.record(bytes, Race::Clock::now() - start);
  }

  static constexpr int kLongestPause = 64;

  const TextMatcher& matcher_;
  std::span<const WordSieve> sieves_;
  Race race_{sieves_.size() + 1};
  bool is_looked_up_ = false;  // Whether the block is an excerpt for `excerpt_matcher_`.
  JoinedTexts unsifted_;
  WordSieve::Scratch sieve_scratch_;
  ExcerptMatcher excerpt_matcher_{matcher_};
  WordBuffer words_;
  MatchScratch scratch_;
};

}  // namespace plaudit
