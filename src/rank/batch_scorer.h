#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "match/batch_matcher.h"
#include "model/opinion_model.h"
#include "rank/compiled_lexicon.h"
#include "rank/foreign_reviews.h"
#include "topic/mention_finder.h"

namespace plaudit {

/// Finds what counts for a Scorer in each review, for one thread. A word list whose every hit
/// counts needs only its matcher, which is several times quicker. Any other scorer asks its model.
class BatchScorer {
 public:
  /// `needs` is a WordBuffer::Positions or a BatchMatcher::Counting.
  BatchScorer(const Scorer& scorer, auto needs)
      : scorer_(scorer), lexicon_(scorer.is_word_list() ? &scorer.compiled() : nullptr) {
    if (scorer.counts_every_hit()) matcher_.emplace(lexicon_->text_matcher(), needs);
  }

  /// Calls `visit(const ReviewMatches&)` for each review, in order, with the words that count. An
  /// English list skips those in other languages. Returns how many it skipped.
  template <class Visit>
  std::size_t for_each_review(const Batch& batch, Visit&& visit) {
    std::size_t skipped = 0;
    const auto visit_or_skip = [&](const ReviewMatches& review) {
      if (is_for_english_ && foreign_.includes(batch, review.review)) {
        ++skipped;
      } else {
        visit(review);
      }
    };
    if (matcher_) {
      matcher_->for_each_review(batch, visit_or_skip);
    } else {
      ask_model(batch, visit_or_skip);
    }
    return skipped;
  }

  /// Adds the review being visited to a tally row.
  void add_review(const ReviewMatches& review, TallyRow row) const {
    if (lexicon_ != nullptr) return lexicon_->add_review(review, row);
    add_checked(row.cells[kTotal], points_);
    row.cells[kReviews] += 1;
    row.cells[kHits] += std::ssize(review.matches);
    row.cells[kWords] += review.word_count;
  }

  /// As BatchMatcher::words().
  const WordBuffer& words() const { return matcher_ ? matcher_->words() : words_; }
  /// Null unless Scorer::counts_every_hit().
  BatchMatcher* matcher() { return matcher_ ? &*matcher_ : nullptr; }

 private:
  [[gnu::noinline]] void ask_model(const Batch& batch,
                                   const std::function<void(const ReviewMatches&)>& visit);

  const Scorer& scorer_;
  const CompiledLexicon* lexicon_;
  std::optional<BatchMatcher> matcher_;
  bool is_for_english_ = scorer_.is_for_english();
  ForeignReviews foreign_;

  WordBuffer words_{WordBuffer::Positions::kKeep};
  MentionFinder::Scratch mentions_;
  Judgement judgement_;
  std::vector<Opinion> said_;
  std::vector<Match> counted_;
  std::int64_t points_ = 0;
};

}  // namespace plaudit
