#pragma once

#include <cstdint>

#include "match/match.h"
#include "model/opinion_model.h"
#include "plaudit/run.h"
#include "plaudit/scorer.h"

namespace plaudit {

/// How much of the text a model has anything to say about.
struct Coverage {
  std::uint64_t reviews = 0;  ///< Those with words.
  std::uint64_t silent_reviews = 0;
  std::uint64_t hits = 0;
  /// Those that are in no mean. For the reader they take no view, and for an English list they are
  /// in another language. They are not among `reviews`.
  std::uint64_t left_out = 0;

  static bool is_silent(std::size_t words, std::size_t opinions) {
    // A long text in any language holds some English word by chance, such as the German "Bad".
    constexpr std::size_t kWordsPerChanceHit = 100;
    return opinions * kWordsPerChanceHit < words;
  }

  void add(const ReviewMatches& review) {
    reviews += review.word_count > 0 ? 1 : 0;
    silent_reviews += is_silent(review.word_count, review.unfiltered_hits) ? 1 : 0;
    hits += review.matches.size();
  }

  void add(const JudgedReview& review) {
    add(ReviewMatches{.word_count = review.word_count, .unfiltered_hits = review.opinions.size()});
    hits += review.opinions.size();
  }

  /// For a review that the reader has read.
  void add(bool has_view) {
    ++(has_view ? reviews : left_out);
    hits += has_view ? 1 : 0;
  }

  Coverage& operator+=(const Coverage& other) {
    return *this = {reviews + other.reviews, silent_reviews + other.silent_reviews,
                    hits + other.hits, left_out + other.left_out};
  }

  /// Says what was left out, and warns if little or nothing was found.
  void warn(const Scorer& scorer, const RunOptions& run) const;
};

/// Each worker has a member `coverage`.
template <class Workers>
Coverage coverage_of(const Workers& workers) {
  Coverage all;
  for (const auto& worker : workers) all += worker->coverage;
  return all;
}

}  // namespace plaudit
