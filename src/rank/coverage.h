#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>

#include "base/messages.h"
#include "rank/compiled_lexicon.h"

namespace plaudit {

/// How much of the text a lexicon has anything to say about.
struct Coverage {
  std::uint64_t reviews = 0;  ///< Those with words.
  std::uint64_t silent_reviews = 0;
  std::uint64_t hits = 0;

  static bool is_silent(const ReviewMatches& review) {
    // A long text in any language holds some English word by chance, such as the German "Bad".
    constexpr std::size_t kWordsPerChanceHit = 100;
    return review.unfiltered_hits * kWordsPerChanceHit < review.word_count;
  }

  void add(const ReviewMatches& review) {
    reviews += review.word_count > 0 ? 1 : 0;
    silent_reviews += is_silent(review) ? 1 : 0;
    hits += review.matches.size();
  }

  Coverage& operator+=(const Coverage& other) {
    return *this = {reviews + other.reviews, silent_reviews + other.silent_reviews,
                    hits + other.hits};
  }

  void warn(const CompiledLexicon& lexicon, const RunOptions& run) const {
    constexpr std::uint64_t kLeastReviews = 3;
    if (reviews < kLeastReviews) return;
    if (lexicon.is_english() && 2 * silent_reviews > reviews) {
      note(run, NoteCode::kNoOpinions,
           fmt::format("this lexicon is for English, and finds little or nothing in {} of {} "
                       "reviews; if they are in another language, 'plaudit lexicon learn' makes "
                       "one from their ratings",
                       silent_reviews, reviews));
    } else if (hits == 0 && !lexicon.things().empty()) {
      note(run, NoteCode::kNoOpinions,
           fmt::format(R"(no review gives an opinion of "{}")",
                       fmt::join(lexicon.things(), R"(" or ")")));
    }
  }
};

/// Each worker has a member `coverage`.
template <class Workers>
void warn_of_language(const CompiledLexicon& lexicon, const Workers& workers,
                      const RunOptions& run) {
  Coverage all;
  for (const auto& worker : workers) all += worker->coverage;
  all.warn(lexicon, run);
}

}  // namespace plaudit
