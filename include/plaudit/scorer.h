#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plaudit/lexicon.h"
#include "plaudit/points.h"
#include "plaudit/reviews.h"
#include "plaudit/run.h"

namespace plaudit {

struct ScorerOptions {
  bool negation = false;
  /// Single words that replace the default negators. "n't" stands for any word that ends in it.
  std::optional<std::vector<std::string>> negators;
};

/// What one review, or all of an entity's reviews, add up to.
struct Tally {
  Points total;
  std::int64_t reviews = 0;
  std::int64_t hits = 0;
  std::int64_t words = 0;
  std::vector<Points> categories;  ///< In the order of Scorer::categories(); they sum to `total`.

  friend bool operator==(const Tally&, const Tally&) = default;
};

struct Hit {
  std::string_view term;  ///< As first written in the lexicon; valid while the Scorer lives.
  Points points;          ///< If negated, with the sign changed or from the term's "[not]" row.
  bool negated = false;
  std::size_t begin = 0;  ///< In bytes of the original text.
  std::size_t end = 0;
};

class CompiledLexicon;
class MentionFinder;
class OpinionModel;

/// The reader, or a lexicon compiled for matching. Immutable, cheap to copy and safe to share
/// between threads.
class Scorer {
 public:
  explicit Scorer(const Lexicon& lexicon, const ScorerOptions& options = {});

  /// The learned model that reads sixteen languages. A review's points are its approval, from 0 to
  /// 100. A review that takes no view has none, and is in no Tally.
  static Scorer reader();
  bool is_reader() const;

  /// The same scorer, counting only the hits that are said of these things, in the singular or the
  /// plural. For the reader, a word of a shared topic stands for that topic in every language.
  /// Each is a term, as from split_terms(). Throws if there is none or one cannot match.
  Scorer about(const std::vector<std::string>& things) const;
  /// What about() was given; empty if it was not used.
  const std::vector<std::string>& things() const { return things_; }

  /// In order of first appearance. If only some terms have a category, the rest are in "other".
  const std::vector<std::string>& categories() const;

  /// `text` is UTF-8; a byte that is not separates words.
  Tally score(std::string_view text) const;
  std::vector<Hit> hits(std::string_view text) const;

  // The rest is for the library's own use.

  /// Scores by a model that is no word list, and so has no terms or categories.
  static Scorer of(std::shared_ptr<const OpinionModel> model);
  const OpinionModel& model() const { return *model_; }
  bool is_word_list() const { return compiled_ != nullptr; }
  /// Whether a text's points are just those of its terms, wherever they stand.
  bool counts_every_hit() const { return is_word_list() && things_.empty(); }
  /// Whether it is an English list, and so leaves out the reviews in other languages.
  bool is_for_english() const;
  /// Throws unless is_word_list().
  const CompiledLexicon& compiled() const;
  /// Finds things(). Null if there are none.
  const MentionFinder* thing_finder() const { return thing_finder_.get(); }

 private:
  Scorer() = default;

  std::shared_ptr<const CompiledLexicon> compiled_;
  std::shared_ptr<const OpinionModel> model_;
  std::vector<std::string> things_;
  std::shared_ptr<const MentionFinder> thing_finder_;
};

/// What a review says on the whole.
enum class ReviewSide : std::uint8_t { kNone, kPraise, kComplaint, kMixed };

/// The views are valid during the call that receives them.
struct ScoredReview {
  std::uint64_t row = 0;  ///< From 1, through all the input, not counting headers and blank rows.
  std::string_view id;    ///< Empty if the review has none.
  Points total;
  std::int64_t hits = 0;
  std::int64_t words = 0;
  std::span<const Points> categories;
  std::span<const std::string_view> kept;  ///< One for each of InputOptions::keep_columns.
  /// It has no points: it gives the reader no view, or it is not in an English list's language.
  bool is_left_out = false;
  ReviewSide side = ReviewSide::kNone;  ///< Only the reader tells this and the next.
  std::string_view language;            ///< Such as "de"; "und" if it cannot be told.
};

/// Scores every review. `sink` gets them in input order, one call at a time, on any thread.
void score(const Reviews& reviews, const Scorer& scorer,
           const std::function<void(std::span<const ScoredReview>)>& sink,
           const RunOptions& run = {});

}  // namespace plaudit
