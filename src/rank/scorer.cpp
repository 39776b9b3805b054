#include "plaudit/scorer.h"

#include <algorithm>

#include "engine/scan.h"
#include "match/batch_matcher.h"
#include "rank/compiled_lexicon.h"
#include "rank/coverage.h"

namespace plaudit {
namespace {

using ScoreSink = std::function<void(std::span<const ScoredReview>)>;

class ScoreWorker : public BatchWorker {
 public:
  ScoreWorker(const CompiledLexicon& lexicon, const ScoreSink& sink)
      : lexicon_(lexicon),
        sink_(sink),
        matcher_(lexicon.text_matcher(), BatchMatcher::Counting::kMatchesAndWords),
        row_(kFirstCategory + lexicon.categories().size()) {}

  void process(const Batch& batch) override {
    categories_.resize((adds_up_late_ ? kSlice : batch.size()) * lexicon_.categories().size());
    scored_.clear();
    matches_.clear();
    matcher_.for_each_review(batch, [&](const ReviewMatches& found) {
      coverage.add(found);
      scored_.push_back({batch.rows[found.review],
                         batch.ids[found.review],
                         Points{},
                         std::ssize(found.matches),
                         found.word_count,
                         {},
                         batch.kept_of(found.review)});
      if (adds_up_late_) {
        matches_.insert(matches_.end(), found.matches.begin(), found.matches.end());
      } else {
        add_up(found.matches, found.review, scored_.back());
      }
    });
  }

  void commit() override {
    std::span<const Match> matches = matches_;
    for (std::span rest(scored_); !rest.empty();) {
      const std::span slice = adds_up_late_ ? rest.first(std::min(kSlice, rest.size())) : rest;
      for (std::size_t at = 0; adds_up_late_ && at < slice.size(); ++at) {
        add_up(matches.first(slice[at].hits), at, slice[at]);
        matches = matches.subspan(slice[at].hits);
      }
      sink_(slice);
      rest = rest.subspan(slice.size());
    }
  }

  Coverage coverage;

 private:
  static constexpr std::size_t kSlice = 256;

  /// The review's categories take the nth place of `categories_`.
  void add_up(std::span<const Match> matches, std::size_t place, ScoredReview& review) {
    const std::size_t width = lexicon_.categories().size();
    std::ranges::fill(row_, 0);
    lexicon_.add_matches(matches, row_.data());
    const std::span<Points> own = std::span(categories_).subspan(place * width, width);
    for (std::size_t at = 0; at < width; ++at) own[at] = {row_[kFirstCategory + at]};
    review.total = {row_[kTotal]};
    review.categories = own;
  }

  const CompiledLexicon& lexicon_;
  const ScoreSink& sink_;
  /// Many categories for a whole batch would be mostly zeros, so its matches are kept instead, and
  /// added up a slice at a time as the reviews leave.
  bool adds_up_late_ =
      categories_in_row(lexicon_.categories().size()) < lexicon_.categories().size();
  BatchMatcher matcher_;
  std::vector<Match> matches_;
  std::vector<std::int64_t> row_;
  std::vector<Points> categories_;
  std::vector<ScoredReview> scored_;
};

/// Calls `visit(words, found)` for one text.
template <class Visit>
void match_text(const CompiledLexicon& lexicon, std::string_view text,
                WordBuffer::Positions positions, Visit&& visit) {
  BatchMatcher matcher(lexicon.text_matcher(), positions);
  matcher.for_each_review({.ids = {""}, .texts = {text}},
                          [&](const ReviewMatches& found) { visit(matcher.words(), found); });
}

}  // namespace

Scorer::Scorer(const Lexicon& lexicon, const ScorerOptions& options)
    : compiled_(std::make_shared<const CompiledLexicon>(lexicon, options)) {}

const std::vector<std::string>& Scorer::categories() const { return compiled_->categories(); }

Scorer Scorer::about(const std::vector<std::string>& things) const {
  auto compiled = std::make_shared<CompiledLexicon>(*compiled_);
  compiled->keep_to(things);
  Scorer narrowed = *this;
  narrowed.compiled_ = std::move(compiled);
  return narrowed;
}

Tally Scorer::score(std::string_view text) const {
  std::vector<std::int64_t> row(kFirstCategory + categories().size());
  match_text(*compiled_, text, WordBuffer::Positions::kDrop,
             [&](const WordBuffer&, const ReviewMatches& found) {
               compiled_->add_review(found, row.data());
             });
  return tally_from_row(row.data(), categories().size());
}

std::vector<Hit> Scorer::hits(std::string_view text) const {
  std::vector<Hit> hits;
  match_text(*compiled_, text, WordBuffer::Positions::kKeep,
             [&](const WordBuffer& words, const ReviewMatches& found) {
               hits.reserve(found.matches.size());
               for (const Match& match : found.matches) {
                 hits.push_back({compiled_->spelling(match.term), compiled_->points(match),
                                 match.negated || match.denied, words.span(match.first_word).begin,
                                 words.span(match.end_word() - 1).end});
               }
             });
  return hits;
}

void score(const Reviews& reviews, const Scorer& scorer, const ScoreSink& sink,
           const RunOptions& run) {
  const auto workers = scan_with<ScoreWorker>(reviews, {.needs_id = false, .ordered = true}, run,
                                              scorer.compiled(), sink);
  warn_of_language(scorer.compiled(), workers, run);
}

}  // namespace plaudit
