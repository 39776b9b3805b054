#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lexicon/denial_rows.h"
#include "match/language.h"
#include "match/text_matcher.h"
#include "plaudit/scorer.h"
#include "rank/tally_row.h"

namespace plaudit {

/// What a Scorer holds: the distinct terms of a lexicon, their matcher and their summed weights.
///
/// A term has weights for each *form* that its hits can take: plain, denied by a cue,
/// flipped by a negator, or both. A plain hit's form is the term's own number.
class CompiledLexicon {
 public:
  CompiledLexicon(const Lexicon& lexicon, const ScorerOptions& options);
  /// For words that other rules have split. `parse` reads a term by them, and `entries` all parse.
  CompiledLexicon(std::span<const Lexicon::Entry> entries, Term (*parse)(std::string_view written),
                  Negation negation);

  /// What the first constructor was given.
  const Lexicon& lexicon() const { return lexicon_; }
  const ScorerOptions& options() const { return options_; }

  const TextMatcher& text_matcher() const { return *matcher_; }
  const std::vector<std::string>& categories() const { return categories_; }

  std::uint32_t term_count() const { return spellings_.size(); }
  /// The term as first written.
  const std::string& spelling(std::uint32_t term) const { return spellings_[term]; }
  /// A form's weight over all categories.
  Points weight(std::uint32_t form) const { return {weights_[form]}; }
  std::uint32_t form(const Match& match) const {
    return match.term + match.denied * denied_offset_ + match.flipped * flipped_offset_;
  }
  /// What a hit earns over all categories.
  Points points(const Match& match) const { return weight(form(match)); }

  /// Equal for lexicons that give every text the same hits and the same total.
  std::uint64_t fingerprint() const { return fingerprint_; }

  /// Set if it has "[not]" rows, which ask for a language's rules, and its terms are in that
  /// language. It then gives points to no text in another. A plain list of words has none.
  const Language* language() const { return language_; }
  /// Whether it has "[not]" rows, as the built-in lexicons do.
  bool has_denials() const { return matcher_->matcher().has_denials(); }

  /// Adds a whole review to a tally row.
  void add_review(const ReviewMatches& review, TallyRow row) const {
    ++row.cells[kReviews];
    row.cells[kWords] += review.word_count;
    if (!review.matches.empty()) add_matches(review.matches, row);
  }
  /// Adds the matches' hits and points to a tally row.
  void add_matches(std::span<const Match> matches, const TallyRow& row) const;
  /// Adds `count` hits of one form to a tally row.
  void add_hits(std::uint32_t form, std::int64_t count, const TallyRow& row) const;
  /// The same for many entities.
  void add_hits(std::uint32_t form, std::span<const std::int32_t> entities,
                std::span<const std::uint32_t> counts, TallyRows& rows) const;

 private:
  /// A form's weight in one category.
  struct Share {
    std::size_t column;
    std::int64_t weight;
  };

  /// The same for all categories, if they are few and the weights small: adding these up takes no
  /// branch and no overflow check.
  using SmallShares = std::array<std::int32_t, 8>;

  void set_weights(std::span<const Lexicon::Entry> entries, std::span<const std::uint32_t> terms,
                   std::span<const RowKind> kinds);
  void set_shares(const std::vector<std::vector<Share>>& shares_by_form);
  std::span<const Share> shares(std::uint32_t form) const {
    return {shares_.data() + first_shares_[form], shares_.data() + first_shares_[form + 1]};
  }

  Lexicon lexicon_;
  ScorerOptions options_;
  const Language* language_ = nullptr;
  std::optional<TextMatcher> matcher_;
  std::vector<std::string> categories_;
  std::vector<std::string> spellings_;
  std::uint64_t fingerprint_ = 0;
  std::uint32_t denied_offset_ = 0;
  std::uint32_t flipped_offset_ = 0;
  std::vector<std::int64_t> weights_;
  std::vector<Share> shares_;
  std::vector<std::size_t> first_shares_;
  std::vector<SmallShares> small_shares_;
};

}  // namespace plaudit
