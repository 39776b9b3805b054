#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <unordered_map>

#include "engine/scan.h"
#include "match/batch_matcher.h"
#include "plaudit/screen.h"
#include "screen/compiled_screen.h"

namespace plaudit {
namespace {

using Sink = std::function<void(std::span<const ScreenedReview>)>;
using Known = CompiledScreen::Known;

class ScreenWorker : public BatchWorker {
 public:
  ScreenWorker(const CompiledScreen& screen, ScreenRows rows, const Sink& sink)
      : screen_(screen), wants_all_(rows == ScreenRows::kAll), sink_(sink) {
    const TextMatcher* matcher = screen.banned().whole_words();
    if (matcher != nullptr && !screen.banned().terms().empty()) {
      first_pass_.emplace(*matcher, BatchMatcher::Counting::kMatches);
    }
  }

  void process(const Batch& batch) override {
    results_.clear();
    joined_texts_.clear();
    unread_ = batch.unread;
    nothing_kept_.resize(batch.kept_columns);
    if (first_pass_ && batch.size() > 0) {
      first_pass_->for_each_review(batch, [&](const ReviewMatches& found) {
        screen_review(batch, found.review,
                      found.matches.empty() ? Known::kNoUndisguisedTerm : Known::kNothing);
      });
    } else {
      for (std::size_t review = 0; review < batch.size(); ++review) {
        screen_review(batch, review, Known::kNothing);
      }
    }
    while (!unread_.empty()) refuse_unread({}, nothing_kept_);
  }

  void commit() override {
    if (!results_.empty()) sink_(results_);
  }

  void add_to(ScreenSummary& summary, std::map<std::string_view, std::uint64_t>& terms) const {
    summary.reviews += reviews_;
    for (const auto& [decision, reviews] : decisions_) {
      summary.held += reviews;
      summary.decisions[decision] += reviews;
    }
    for (const auto& [term, reviews] : term_reviews_) terms[term] += reviews;
  }

 private:
  void screen_review(const Batch& batch, std::size_t review, Known known) {
    const std::uint64_t row = batch.rows[review];
    while (!unread_.empty() && unread_.front() < row) refuse_unread({}, nothing_kept_);
    if (!unread_.empty() && unread_.front() == row) {
      return refuse_unread(batch.ids[review], batch.kept_of(review));
    }
    ++reviews_;
    const auto may_hide_hit = [&](std::string_view column) { return screen_.may_hide_hit(column); };
    if (known == Known::kNoUndisguisedTerm && !wants_all_ &&
        std::ranges::none_of(batch.texts_of(review), may_hide_hit)) {
      return;
    }
    std::string_view text = text_of(batch.texts_of(review));
    const bool is_held = screen_.search(text, known, scratch_);
    if (!is_held && !wants_all_) return;
    if (batch.text_columns > 1) text = joined_texts_.emplace_back(text);
    results_.push_back(
        {row, batch.ids[review], text, screen_.verdict(scratch_), batch.kept_of(review)});
    if (is_held) ++decisions_[results_.back().verdict.ruling.decision];
    for (const std::string_view term : results_.back().verdict.terms) ++term_reviews_[term];
  }

  void refuse_unread(std::string_view id, std::span<const std::string_view> kept) {
    results_.push_back({unread_.front(), id, {}, {.ruling = {Decision::kError}}, kept});
    unread_ = unread_.subspan(1);
    ++reviews_;
    ++decisions_[Decision::kError];
  }

  // A line feed ends a clause as the end of a column does, so no hit runs from one into the next.
  std::string_view text_of(std::span<const std::string_view> columns) {
    if (columns.size() == 1) return columns.front();
    joined_.clear();
    for (const std::string_view column : columns) {
      if (!joined_.empty() && !column.empty()) joined_ += '\n';
      joined_ += column;
    }
    return joined_;
  }

  const CompiledScreen& screen_;
  bool wants_all_;
  std::vector<std::string_view> nothing_kept_;
  const Sink& sink_;
  std::span<const std::uint64_t> unread_;   // Those of the batch that have no result yet.
  std::optional<BatchMatcher> first_pass_;  // Rules most reviews out, without tracking positions.
  CompiledScreen::Scratch scratch_;
  std::vector<ScreenedReview> results_;
  std::string joined_;
  std::deque<std::string> joined_texts_;  // Those of `results_`.
  std::uint64_t reviews_ = 0;
  std::map<Decision, std::uint64_t> decisions_;
  std::unordered_map<std::string_view, std::uint64_t> term_reviews_;
};

}  // namespace

ScreenSummary screen(const Reviews& reviews, const Screener& screener, ScreenRows rows,
                     const Sink& sink, const RunOptions& run) {
  const ScanRequest request{.needs_id = false,
                            .ordered = true,
                            .accepts_plain_lines = true,
                            .is_gate = true,
                            .answers_each_line = rows == ScreenRows::kAll};
  ScreenSummary summary;
  std::map<std::string_view, std::uint64_t> terms;
  for (const auto& worker :
       scan_with<ScreenWorker>(reviews, request, run, screener.compiled(), rows, sink)) {
    worker->add_to(summary, terms);
  }
  for (const auto& [term, count] : terms) summary.terms.push_back({std::string(term), count});
  std::stable_sort(summary.terms.begin(), summary.terms.end(),
                   [](const auto& a, const auto& b) { return a.reviews > b.reviews; });
  return summary;
}

}  // namespace plaudit
