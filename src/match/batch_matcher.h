#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "base/race.h"
#include "input/batch.h"
#include "match/piece_matcher.h"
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
    const auto append = [&](std::size_t review) {
      return append_reviews(batch, review, WordBuffer::kFullBytes, words_.texts());
    };
    match(batch, append, [&](Block block) {
      std::uint32_t end_word = 0;
      for (std::size_t review = block.first; review < block.end; ++review) {
        const std::uint32_t first_word = end_word;
        const std::size_t end_text = (review + 1 - block.first) * batch.text_columns;
        end_word = block.is_sifted ? end_text : words_.first_word(end_text);
        const std::span<const Match> own = take_before(block.matches, end_word);
        visit(ReviewMatches{review, first_word, end_word - first_word, own, own.size()});
      }
    });
  }

  /// For runs of reviews that need not be told apart, which is quicker. Run n has the reviews from
  /// `firsts[n]` up to `firsts[n + 1]`. Calls `visit(n, word_count, matches)` for each stretch of
  /// it, in order, but may leave out those with nothing to count.
  template <class Visit>
  void for_each_run(const Batch& batch, std::span<const std::uint32_t> firsts, Visit&& visit) {
    const std::size_t columns = batch.text_columns;
    std::size_t run = 0;  // That of the next review to visit, or an earlier one.
    const auto append = [&](std::size_t review) {
      while (firsts[run + 1] <= review) ++run;
      JoinedTexts& texts = words_.texts();
      const std::string_view* text = &batch.texts[review * columns];
      for (std::size_t next = run + 1; review < batch.size() && !words_.is_full(); ++next) {
        texts.append(*text++);
        do {
          for (++review; text != batch.texts.data() + review * columns; ++text) texts.extend(*text);
        } while (review < firsts[next] && !words_.is_full());
      }
      return review;
    };
    match(batch, append, [&](Block block) {
      if (block.is_sifted) {
        while (!block.matches.empty()) {
          const std::size_t matched_text = block.first * columns + block.matches.front().first_word;
          while (firsts[run + 1] * columns <= matched_text) ++run;
          visit(run, 0, take_before(block.matches, (firsts[run + 1] - block.first) * columns));
        }
        return;
      }
      // Each stretch of a run was appended as one text.
      for (std::size_t n = 0; firsts[run + n] < block.end; ++n) {
        const std::uint32_t end_word = words_.first_word(n + 1);
        visit(run + n, end_word - words_.first_word(n), take_before(block.matches, end_word));
      }
    });
  }

  /// The current block, during a visit. A word's text column is
  /// `words().text_of(word) % batch.text_columns`.
  const WordBuffer& words() const { return words_; }

 private:
  /// Some reviews of a batch, with their matches. If they were not sifted, `words_` holds them.
  struct Block {
    std::size_t first;
    std::size_t end;
    std::span<const Match> matches;
    bool is_sifted;
  };

  /// `append(review)` fills `words_` from there on, and returns the next review.
  template <class Append, class Visit>
  void match(const Batch& batch, const Append& append, const Visit& visit) {
    const std::size_t columns = batch.text_columns;
    race_.start_turn();
    for (std::size_t first = 0, end = 0; first < batch.size(); first = end) {
      std::size_t bytes = 0;
      std::optional<std::span<const Match>> sifted;
      if (race_.way() < sieves_.size()) {
        std::size_t text = first * columns;
        while (text < batch.texts.size() && bytes < kSieveBytes) {
          bytes += batch.texts[text++].size() + 1;
        }
        end = (text + columns - 1) / columns;
        sifted = sift(batch, first * columns, end * columns);
      }
      if (!sifted) {
        words_.clear();
        end = append(first);
        bytes = words_.texts().size();
        words_.split();
      }
      visit(Block{first, end, sifted ? *sifted : matcher_.find(words_, scratch_),
                  sifted.has_value()});
      if (race_.add(bytes)) pause_ = blocks_until_sieve_ = 0;
    }
  }

  /// A match's `first_word` is the number of its text, from `first_text` on.
  std::optional<std::span<const Match>> sift(const Batch& batch, std::size_t first_text,
                                             std::size_t end_text) {
    if (blocks_until_sieve_ > 0) {
      --blocks_until_sieve_;
      return {};
    }
    const WordSieve& sieve = sieves_[race_.way()];
    const std::optional<std::span<const Piece>> pieces =
        sieve.sift(std::span(batch.texts).subspan(first_text, end_text - first_text),
                   batch.readable, sieve_scratch_);
    // Text that does not suit the sieve, such as that of another script, tends to go on.
    pause_ = blocks_until_sieve_ = pieces ? 0 : std::min(2 * pause_ + 1, kLongestPause);
    if (!pieces) return {};
    return sieve.keeps_clauses() ? piece_matcher_.find(*pieces) : piece_matcher_.look_up(*pieces);
  }

  static constexpr std::size_t kSieveBytes = 16 << 10;
  static constexpr int kLongestPause = 15;

  const TextMatcher& matcher_;
  std::span<const WordSieve> sieves_;
  Race race_{sieves_.size() + 1};
  int pause_ = 0;
  int blocks_until_sieve_ = 0;
  WordSieve::Scratch sieve_scratch_;
  PieceMatcher piece_matcher_{matcher_};
  WordBuffer words_;
  MatchScratch scratch_;
};

}  // namespace plaudit
