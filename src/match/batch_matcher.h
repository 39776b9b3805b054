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
    const auto first_text = [&](std::size_t review) { return review * batch.text_columns; };
    match(batch, batch.size(), first_text, append, batch.text_columns, visit);
  }

  /// The same for runs of reviews that need not be told apart, which is quicker. Run n has the
  /// reviews from `firsts[n]` up to `firsts[n + 1]`, and ReviewMatches::review is n.
  template <class Visit>
  void for_each_run(const Batch& batch, std::span<const std::uint32_t> firsts, Visit&& visit) {
    const std::size_t count = firsts.size() - 1;
    const auto first_text = [&](std::size_t run) { return firsts[run] * batch.text_columns; };
    const auto append = [&](std::size_t run) {
      JoinedTexts& texts = words_.texts();
      const std::string_view* text = &batch.texts[first_text(run)];
      do {
        const auto* const end = batch.texts.data() + first_text(run + 1);
        for (texts.append(*text++); text != end; ++text) texts.extend(*text);
      } while (++run < count && !words_.is_full());
      return run;
    };
    match(batch, count, first_text, append, 1, visit);
  }

  /// The size at which a run should end. Folded words must fit the nearest cache, but a sieve
  /// folds few.
  std::size_t run_bytes() const {
    return sieves_.empty() ? WordBuffer::kFullBytes / 2 : kSieveBytes;
  }

  /// The current block, during a visit. A word's text column is
  /// `words().text_of(word) % batch.text_columns`.
  const WordBuffer& words() const { return words_; }

 private:
  /// A *unit* is a review or a run, and `first_text(unit)` is where it starts in `batch.texts`.
  /// `append(unit)` fills `words_` from there on, with `texts_per_unit` texts for each, and returns
  /// the next unit.
  template <class FirstText, class Append, class Visit>
  void match(const Batch& batch, std::size_t count, const FirstText& first_text,
             const Append& append, std::size_t texts_per_unit, Visit& visit) {
    race_.start_turn();
    for (std::size_t first = 0, end = 0; first < count; first = end) {
      std::size_t bytes = 0;
      std::optional<std::span<const Match>> sifted;
      if (race_.way() < sieves_.size()) {
        for (std::size_t text = first_text(first); end < count && bytes < kSieveBytes;) {
          for (const std::size_t last = first_text(++end); text < last; ++text) {
            bytes += batch.texts[text].size() + 1;
          }
        }
        sifted = sift(batch, first_text(first), first_text(end));
      }
      if (!sifted) {
        words_.clear();
        end = append(first);
        bytes = words_.texts().size();
        words_.split();
      }
      std::span<const Match> matches = sifted ? *sifted : matcher_.find(words_, scratch_);
      std::uint32_t end_word = 0;
      for (std::size_t unit = first; unit < end; ++unit) {
        const std::uint32_t first_word = end_word;
        end_word = sifted ? first_text(unit + 1) - first_text(first)
                          : words_.first_word((unit + 1 - first) * texts_per_unit);
        const std::span<const Match> own = take_before(matches, end_word);
        visit(ReviewMatches{unit, first_word, end_word - first_word, own, own.size()});
      }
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
