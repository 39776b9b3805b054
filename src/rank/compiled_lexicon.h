#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "match/batch_matcher.h"
#include "match/text_matcher.h"
#include "plaudit/scorer.h"
#include "rank/tally_row.h"

namespace plaudit {

/// What a Scorer holds: the distinct terms of a lexicon, their matcher and their summed weights.
class CompiledLexicon {
 public:
  CompiledLexicon(const Lexicon& lexicon, const ScorerOptions& options);

  const TextMatcher& text_matcher() const { return *matcher_; }
  const std::vector<std::string>& categories() const { return categories_; }

  /// The term as first written.
  const std::string& spelling(std::uint32_t term) const { return spellings_[term]; }
  /// Its weight over all categories.
  Points weight(std::uint32_t term) const { return {weights_[term]}; }

  /// Adds a whole review to a tally row.
  void add_review(const ReviewMatches& review, std::int64_t* row) const {
    ++row[kReviews];
    row[kWords] += review.word_count;
    add_matches(review.matches, row);
  }
  /// Adds the matches' hits and points to a tally row.
  void add_matches(std::span<const Match> matches, std::int64_t* row) const;
  /// Adds `count` hits of one term, none negated, to a tally row.
  void add_hits(std::uint32_t term, std::int64_t count, std::int64_t* row) const;
  /// The same for many entities, whose rows lie end to end in `cells`.
  void add_hits(std::uint32_t term, std::span<const std::int32_t> entities,
                std::span<const std::uint32_t> counts, std::int64_t* cells) const;

 private:
  /// A term's weight in one category.
  struct Share {
    std::size_t column;
    std::int64_t weight;
  };

  /// The same for all categories, if they are few and the weights small: adding these up takes no
  /// branch and no overflow check.
  using SmallShares = std::array<std::int32_t, 8>;

  void set_shares(const std::vector<std::vector<Share>>& shares_by_term);
  std::span<const Share> shares(std::uint32_t term) const {
    return {shares_.data() + first_shares_[term], shares_.data() + first_shares_[term + 1]};
  }

  std::optional<TextMatcher> matcher_;
  std::vector<std::string> categories_;
  std::vector<std::string> spellings_;
  std::vector<std::int64_t> weights_;
  std::vector<Share> shares_;
  std::vector<std::size_t> first_shares_;
  std::vector<SmallShares> small_shares_;
};

}  // namespace plaudit
