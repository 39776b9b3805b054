#include "plaudit/scorer.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "base/messages.h"
#include "engine/scan.h"
#include "match/language.h"
#include "rank/batch_scorer.h"
#include "rank/coverage.h"
#include "rank/reader_model.h"
#include "rank/review_reader.h"
#include "rank/word_list_model.h"
#include "topic/about.h"

namespace plaudit {
namespace {

using ScoreSink = std::function<void(std::span<const ScoredReview>)>;

class ScoreWorker : public BatchWorker {
 public:
  ScoreWorker(const Scorer& scorer, const ScoreSink& sink)
      : scorer_(scorer),
        sink_(sink),
        batch_scorer_(scorer, BatchMatcher::Counting::kMatchesAndWords),
        row_(kFirstCategory + scorer.categories().size()) {}

  void process(const Batch& batch) override {
    categories_.resize((adds_up_late_ ? kSlice : batch.size()) * scorer_.categories().size());
    scored_.clear();
    matches_.clear();
    for (std::size_t review = 0; review < batch.size(); ++review) {
      scored_.push_back({.row = batch.rows[review],
                         .id = batch.ids[review],
                         .categories = no_points_,
                         .kept = batch.kept_of(review),
                         .is_left_out = true});
    }
    coverage.left_out += batch_scorer_.for_each_review(batch, [&](const ReviewMatches& found) {
      coverage.add(found);
      ScoredReview& scored = scored_[found.review];
      scored.is_left_out = false;
      scored.hits = std::ssize(found.matches);
      scored.words = found.word_count;
      if (adds_up_late_) {
        matches_.insert(matches_.end(), found.matches.begin(), found.matches.end());
      } else {
        batch_scorer_.add_review(found, row_.data());
        take_row(found.review, scored);
      }
    });
  }

  void commit() override {
    std::span<const Match> matches = matches_;
    for (std::span rest(scored_); !rest.empty();) {
      const std::span slice = adds_up_late_ ? rest.first(std::min(kSlice, rest.size())) : rest;
      for (std::size_t at = 0; adds_up_late_ && at < slice.size(); ++at) {
        scorer_.compiled().add_matches(matches.first(slice[at].hits), row_.data());
        take_row(at, slice[at]);
        matches = matches.subspan(slice[at].hits);
      }
      sink_(slice);
      rest = rest.subspan(slice.size());
    }
  }

  Coverage coverage;

 private:
  static constexpr std::size_t kSlice = 256;

  /// Moves the points of `row_` to the review. Its categories take the nth place of `categories_`.
  void take_row(std::size_t place, ScoredReview& review) {
    const std::size_t width = scorer_.categories().size();
    const std::span<Points> own = std::span(categories_).subspan(place * width, width);
    for (std::size_t at = 0; at < width; ++at) own[at] = {row_[kFirstCategory + at]};
    review.total = {row_[kTotal]};
    review.categories = own;
    std::ranges::fill(row_, 0);
  }

  const Scorer& scorer_;
  const ScoreSink& sink_;
  /// Many categories for a whole batch would be mostly zeros, so its matches are kept instead, and
  /// added up a slice at a time as the reviews leave.
  bool adds_up_late_ = categories_in_row(scorer_.categories().size()) < scorer_.categories().size();
  BatchScorer batch_scorer_;
  std::vector<Match> matches_;
  std::vector<std::int64_t> row_;
  std::vector<Points> categories_;
  std::vector<Points> no_points_ = std::vector<Points>(scorer_.categories().size());
  std::vector<ScoredReview> scored_;
};

class ApprovalWorker : public BatchWorker {
 public:
  ApprovalWorker(const Scorer& scorer, const ScoreSink& sink) : sink_(sink), reader_(scorer) {}

  void process(const Batch& batch) override {
    scored_.clear();
    reader_.for_each_review(batch, [&](ReadReview review) {
      if (uncounted_by_text(batch, review.review) != Uncounted::kNo) {
        review.approval.reset();
        review.side = reader::Side::kNone;
      }
      scored_.push_back({.row = batch.rows[review.review],
                         .id = batch.ids[review.review],
                         .total = Points::whole(review.approval.value_or(0)),
                         .kept = batch.kept_of(review.review),
                         .is_left_out = !review.approval,
                         .side = static_cast<ReviewSide>(review.side),
                         .language = review.language});
    });
  }

  void commit() override { sink_(scored_); }

 private:
  static_assert(static_cast<int>(ReviewSide::kMixed) == static_cast<int>(reader::Side::kMixed));

  const ScoreSink& sink_;
  ReviewReader reader_;
  std::vector<ScoredReview> scored_;
};

/// Each opinion that is said of any of the review's mentions, once, in the order of the text.
void gather_said(const JudgedReview& review, std::vector<Opinion>& said) {
  said.clear();
  for (std::size_t mention = 0; mention < review.mentions.size(); ++mention) {
    const std::span<const Opinion> own = review.said_of(mention);
    said.insert(said.end(), own.begin(), own.end());
  }
  if (review.mentions.size() < 2) return;
  std::ranges::sort(said, {}, [](const Opinion& opinion) {
    return std::tuple(opinion.words.first_word, opinion.words.word_count, opinion.points);
  });
  said.erase(std::unique(said.begin(), said.end()), said.end());
}

std::vector<Term> things_as_terms(const std::vector<std::string>& things) {
  if (things.empty()) throw option_error(option("about") + " needs at least one word");
  std::vector<Term> terms;
  for (const std::string& thing : things) {
    ParsedTerm parsed = parse_term(thing);
    if (!parsed.term) {
      throw option_error(
          fmt::format("{} cannot match \"{}\": {}", option("about"), thing, parsed.problem));
    }
    terms.push_back(std::move(*parsed.term));
  }
  return terms;
}

}  // namespace

void BatchScorer::ask_model(const Batch& batch,
                            const std::function<void(const ReviewMatches&)>& visit) {
  const MentionFinder* things = scorer_.thing_finder();
  const auto visit_judged = [&](const JudgedReview& review) {
    if (things != nullptr) gather_said(review, said_);
    points_ = things != nullptr ? 0 : review.points;
    counted_.clear();
    for (const Opinion& opinion : things != nullptr ? said_ : review.opinions) {
      counted_.push_back(opinion.words);
      if (things != nullptr) add_checked(points_, opinion.points);
    }
    visit({review.review, review.first_word, review.word_count, counted_, review.opinions.size()});
  };
  for_each_word_block(batch, words_, [&](std::size_t first, std::size_t end) {
    ReviewBlock block{batch, words_, first, end, {}, ReviewBlock::Reach::kLikely};
    if (things != nullptr) block.mentions = things->find(batch, words_, first, end, mentions_);
    scorer_.model().for_each_review(block, judgement_, visit_judged);
  });
}

Scorer::Scorer(const Lexicon& lexicon, const ScorerOptions& options)
    : compiled_(std::make_shared<const CompiledLexicon>(lexicon, options)),
      model_(word_list_model(compiled_)) {}

Scorer Scorer::of(std::shared_ptr<const OpinionModel> model) {
  Scorer scorer;
  scorer.model_ = std::move(model);
  return scorer;
}

Scorer Scorer::reader() { return of(reader_model()); }

bool Scorer::is_reader() const { return model_ == reader_model(); }

bool Scorer::is_for_english() const { return model_->language() == &Language::english(); }

const CompiledLexicon& Scorer::compiled() const {
  if (!is_word_list()) throw option_error("this shows the terms of a word list, so it needs one");
  return *compiled_;
}

const std::vector<std::string>& Scorer::categories() const {
  static const std::vector<std::string> none;
  return is_word_list() ? compiled_->categories() : none;
}

Scorer Scorer::about(const std::vector<std::string>& things) const {
  Scorer narrowed = *this;
  narrowed.things_ = things;
  const std::vector<Term> terms = things_as_terms(things);
  narrowed.thing_finder_ = std::make_shared<const MentionFinder>(
      is_reader() ? rows_about_in_any_language(terms)
                  : rows_about(terms, or_english(model_->language())));
  return narrowed;
}

Tally Scorer::score(std::string_view text) const {
  if (is_reader()) {
    Tally tally;
    ReviewReader(*this).for_each_review({.ids = {""}, .texts = {text}},
                                        [&](const ReadReview& read) {
                                          if (read.approval) {
                                            tally = {Points::whole(*read.approval), 1};
                                          }
                                        });
    return tally;
  }
  std::vector<std::int64_t> row(kFirstCategory + categories().size());
  BatchScorer scorer(*this, WordBuffer::Positions::kDrop);
  scorer.for_each_review({.ids = {""}, .texts = {text}},
                         [&](const ReviewMatches& found) { scorer.add_review(found, row.data()); });
  return tally_from_row(row.data(), categories().size());
}

std::vector<Hit> Scorer::hits(std::string_view text) const {
  const CompiledLexicon& lexicon = compiled();
  std::vector<Hit> hits;
  BatchScorer scorer(*this, WordBuffer::Positions::kKeep);
  scorer.for_each_review({.ids = {""}, .texts = {text}}, [&](const ReviewMatches& found) {
    const WordBuffer& words = scorer.words();
    hits.reserve(found.matches.size());
    for (const Match& match : found.matches) {
      hits.push_back({lexicon.spelling(match.term), lexicon.points(match), match.is_negated(),
                      words.span(match.first_word).begin, words.span(match.end_word() - 1).end});
    }
  });
  return hits;
}

void score(const Reviews& reviews, const Scorer& scorer, const ScoreSink& sink,
           const RunOptions& run) {
  ScanRequest request{.needs_id = false, .ordered = true};
  ReviewReader::ask_for_findings(scorer, request);
  if (scorer.is_reader()) {
    scan_with<ApprovalWorker>(reviews, request, run, scorer, sink);
  } else {
    coverage_of(scan_with<ScoreWorker>(reviews, request, run, scorer, sink)).warn(scorer, run);
  }
}

}  // namespace plaudit
