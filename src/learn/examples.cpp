#include "learn/examples.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <deque>

#include "base/messages.h"
#include "base/string_table.h"
#include "input/source.h"
#include "learn/ratings.h"
#include "plaudit/error.h"

namespace plaudit {
namespace {

struct RatedReview {
  int halvings;  ///< How many halvings of the sample it survives.
  std::string id;
  std::string text;
  Ratings ratings;

  std::size_t bytes() const {
    // Twice the fixed part, for the allocator's overhead and the Example that it becomes.
    return 2 * sizeof(RatedReview) + id.size() + text.size() + ratings.group.size() +
           ratings.values.size() * sizeof(double);
  }
};

/// Takes reviews in input order.
class Sampler {
 public:
  Sampler(RatingReader reader, const RatingTable* table, std::size_t max_bytes)
      : reader_(std::move(reader)), table_(table), max_bytes_(max_bytes) {}

  void add(const Batch& batch, std::size_t review) {
    std::optional<Ratings> ratings =
        table_ ? table_->find(batch.ids[review]) : reader_.read(batch, review);
    if (!ratings) {
      if (unrated_++ == 0) first_unrated_id_ = batch.ids[review];
      return;
    }
    ++rated_;
    const int halvings = std::countr_zero(XXH3_64bits(&batch.rows[review], sizeof batch.rows[0]));
    if (halvings < halvings_) return;
    kept_.push_back(
        {halvings, std::string(batch.ids[review]), batch.joined_text(review), std::move(*ratings)});
    bytes_ += kept_.back().bytes();
    while (bytes_ > max_bytes_) halve();
  }

  void report(const RunOptions& run) const {
    reader_.report(run);
    if (rated_ == 0 && unrated_ > 0) {
      throw Error(table_ ? table_->describe_mismatch(first_unrated_id_)
                         : "no review has a value in every rating column");
    }
    if (unrated_ > 0) {
      note(run, NoteCode::kLeftOut,
           fmt::format("left out {} of {} reviews for want of a rating", unrated_,
                       rated_ + unrated_));
    }
    const std::string part =
        halvings_ > 0 ? fmt::format("a sample of {} of the ", kept_.size()) : "";
    note(run, NoteCode::kSummary, fmt::format("learning from {}{} rated reviews", part, rated_));
  }

  std::deque<RatedReview> take() { return std::move(kept_); }

 private:
  void halve() {
    ++halvings_;
    std::erase_if(kept_, [&](const RatedReview& review) { return review.halvings < halvings_; });
    bytes_ = 0;
    for (const RatedReview& review : kept_) bytes_ += review.bytes();
  }

  RatingReader reader_;
  const RatingTable* table_;
  std::size_t max_bytes_;
  std::deque<RatedReview> kept_;
  std::size_t bytes_ = 0;
  int halvings_ = 0;
  std::uint64_t rated_ = 0;
  std::uint64_t unrated_ = 0;
  std::string first_unrated_id_;
};

ExampleSet make_examples(std::deque<RatedReview> reviews, bool rated_by_entity) {
  StringTable ids;
  StringTable groups;
  ExampleSet sample;
  std::vector<Example>& examples = sample.examples;
  if (!rated_by_entity) examples.reserve(reviews.size());
  for (; !reviews.empty(); reviews.pop_front()) {
    RatedReview& review = reviews.front();
    const std::uint32_t entity = ids.insert(review.id);
    if (!rated_by_entity || entity == examples.size()) {
      examples.push_back(
          {{}, std::move(review.ratings.values), groups.insert(review.ratings.group), entity});
    }
    (rated_by_entity ? examples[entity] : examples.back()).texts.push_back(std::move(review.text));
  }
  sample.by_review = !rated_by_entity && ids.size() < kMinExamples;
  if (sample.by_review) {
    for (std::uint32_t at = 0; at < examples.size(); ++at) examples[at].entity = at;
  }
  std::ranges::stable_sort(examples, {}, &Example::entity);
  return sample;
}

}  // namespace

Batch Example::batch() const {
  return {.ids = std::vector<std::string_view>(texts.size()),
          .texts = {texts.begin(), texts.end()}};
}

std::size_t count_groups(Examples examples) {
  return std::ranges::max_element(examples, {}, &Example::group)->group + 1;
}

ExampleSet read_examples(const Reviews& reviews, const LearnOptions& options, const RunOptions& run,
                         std::size_t max_bytes) {
  const bool skip_bad = reviews.source().options().skip_bad;
  std::optional<RatingTable> table;
  ScanRequest request{.needs_id = !options.ratings_path.empty()};
  if (request.needs_id) {
    table.emplace(options, skip_bad, run);
  } else {
    request.attributes = rating_and_group_columns(options);
  }
  Sampler sampler({options, skip_bad}, table ? &*table : nullptr, max_bytes);
  for_each_row(reviews, request, run,
               [&](const Batch& batch, std::size_t review) { sampler.add(batch, review); });
  sampler.report(run);
  return make_examples(sampler.take(), table.has_value());
}

}  // namespace plaudit
