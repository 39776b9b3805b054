#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>

#include "base/messages.h"
#include "match/language.h"
#include "model/opinion_model.h"
#include "plaudit/scorer.h"

namespace plaudit {

/// How much of the text a model has anything to say about.
struct Coverage {
  std::uint64_t reviews = 0;  ///< Those with words.
  std::uint64_t silent_reviews = 0;
  std::uint64_t hits = 0;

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

  Coverage& operator+=(const Coverage& other) {
    return *this = {reviews + other.reviews, silent_reviews + other.silent_reviews,
                    hits + other.hits};
  }

  void warn(const Scorer& scorer, const RunOptions& run) const {
    constexpr std::uint64_t kLeastReviews = 3;
    if (reviews < kLeastReviews) return;
    const Language* language = scorer.model().language();
    if (language != nullptr && 2 * silent_reviews > reviews) {
      note(run, NoteCode::kNoOpinions,
           fmt::format("this lexicon is for {}, and finds little or nothing in {} of {} "
                       "reviews; if they are in another language, 'plaudit lexicon learn' makes "
                       "one from their ratings",
                       language->name(), silent_reviews, reviews));
    } else if (hits == 0 && !scorer.things().empty()) {
      note(run, NoteCode::kNoOpinions,
           fmt::format(R"(no review gives an opinion of "{}")",
                       fmt::join(scorer.things(), R"(" or ")")));
    }
  }
};

/// Each worker has a member `coverage`.
template <class Workers>
void warn_of_language(const Scorer& scorer, const Workers& workers, const RunOptions& run) {
  Coverage all;
  for (const auto& worker : workers) all += worker->coverage;
  all.warn(scorer, run);
}

}  // namespace plaudit
