#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "plaudit/points.h"
#include "plaudit/reviews.h"
#include "plaudit/run.h"
#include "plaudit/scorer.h"

namespace plaudit {

/// A hit in its sentence.
struct Quotation {
  std::uint64_t row = 0;   ///< As in ScoredReview.
  std::size_t column = 0;  ///< Which of the review's text columns, from 0.
  std::size_t begin = 0;   ///< Of the hit, in code points of that column's original text.
  std::size_t end = 0;

  /// For display, one after the other: markup is decoded, a run of white space is one space, and
  /// "…" marks where a long sentence was cut. Nothing is escaped.
  std::string before;
  std::string hit;
  std::string after;

  friend bool operator==(const Quotation&, const Quotation&) = default;
};

/// What one term gave an entity. Its negated hits are a TermEvidence of their own.
struct TermEvidence {
  std::string term;  ///< As first written in the lexicon.
  bool negated = false;
  std::int64_t count = 0;
  Points points;  ///< Of all these hits together.
  /// An even sample of the reviews that hold the term, the same in every run. In row order.
  std::vector<Quotation> quotations;

  friend bool operator==(const TermEvidence&, const TermEvidence&) = default;
};

/// A sentence or clause that moved an entity's approval.
struct SentenceEvidence {
  bool raises = false;
  int approval = 0;  ///< Of its review.
  Quotation quotation;

  friend bool operator==(const SentenceEvidence&, const SentenceEvidence&) = default;
};

struct Explanation {
  std::string id;
  Tally tally;    ///< As in the ranking.
  Points points;  ///< What `terms` add up to, exactly: the total, or the chosen category's points.
  /// Strongest first, whichever the sign; in ties, by count and then by term.
  std::vector<TermEvidence> terms;
  /// The reader gives these in place of terms: those that raise, then those that lower, each
  /// strongest first.
  std::vector<SentenceEvidence> sentences;

  friend bool operator==(const Explanation&, const Explanation&) = default;
};

struct ExplainOptions {
  std::string category;                 ///< Explains this category's points instead of the total.
  std::size_t quotations = 2;           ///< For each term, at most.
  std::size_t sentences = 10;           ///< Of each side, at most.
  std::size_t quoted_terms = SIZE_MAX;  ///< Only so many of each sign, the strongest, are quoted.
};

/// The sentences, or the terms, behind one entity's score. Reads the reviews once. `id` is trimmed
/// and put in NFC, as the reviews' ids are. If no review has it, the Error names the nearest ids.
Explanation explain(const Reviews& reviews, const Scorer& scorer, std::string_view id,
                    const ExplainOptions& options = {}, const RunOptions& run = {});

}  // namespace plaudit
