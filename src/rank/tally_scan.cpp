// A thread adds its reviews to a table of its own until that grows large. From then on it tallies
// each batch apart, and then locks a shared table just long enough to add the result.
#include "rank/tally_scan.h"

#include <atomic>
#include <deque>
#include <memory>
#include <numeric>
#include <utility>

#include "engine/turnstile.h"
#include "rank/batch_scorer.h"
#include "rank/coverage.h"

namespace plaudit {
namespace {

/// A thread has a table of its own until it meets so many entities. A small table that threads
/// shared would be slower, since its rows would move from one core's cache to another's. The
/// number is a little under one at which a table doubles.
constexpr std::size_t kMostOwnEntities = 120'000;
/// Each shared table may come to hold every entity, so there should be few. But with the shortest
/// reviews, adding to one is up to a third of a thread's work, so many threads would queue.
constexpr std::size_t kThreadsPerTable = 4;

class SharedTable {
 public:
  explicit SharedTable(TallyTable empty) : table_(std::move(empty)) {}

  template <class Change>
  void change(Change change) {
    const Turnstile::Turn turn(turnstile_, next_ticket_++);
    // A change that throws may be left half done. The scan then fails, so no more are needed.
    if (std::exchange(is_unfinished_, true)) return;
    change(table_);
    is_unfinished_ = false;
  }
  /// Once the threads have ended.
  TallyTable take() { return std::move(table_); }

 private:
  TallyTable table_;
  bool is_unfinished_ = false;
  std::atomic<std::uint64_t> next_ticket_ = 0;
  Turnstile turnstile_;
};

/// Exports tend to list an entity's reviews together. Such a *run* of reviews has one row.
class Runs {
 public:
  void find(std::span<const std::string_view> keys_of_reviews) {
    firsts_.reserve(keys_of_reviews.size() + 1);
    keys_.reserve(keys_of_reviews.size());
    std::size_t count = 0;
    std::string_view last;
    for (std::size_t review = 0; review < keys_of_reviews.size(); ++review) {
      const std::string_view key = keys_of_reviews[review];
      firsts_[count] = review;
      keys_[count] = key;
      count += (review == 0) | !is_same(key, last) ? 1 : 0;
      last = key;
    }
    firsts_[count] = keys_of_reviews.size();
    count_ = count;
  }

  std::span<const std::string_view> keys() const { return {keys_.data(), count_}; }
  /// The first review of each, and then the number of reviews.
  std::span<const std::uint32_t> firsts() const { return {firsts_.data(), count_ + 1}; }

 private:
  static bool is_same(std::string_view one, std::string_view other) {
    return first_eight_bytes(one) == first_eight_bytes(other) && one.size() == other.size() &&
           (one.size() <= 8 || one == other);
  }

  ScratchArray<std::string_view> keys_;
  ScratchArray<std::uint32_t> firsts_;
  std::size_t count_ = 0;
};

/// Where one thread's runs are added up.
class RunRows {
 public:
  RunRows(const PartRanker& ranker, SharedTable& shared)
      : ranker_(ranker), shared_(shared), own_(ranker.empty_table()) {}
  RunRows(const RunRows&) = delete;
  RunRows& operator=(const RunRows&) = delete;

  /// Gives each run of a batch a row. The keys must last until finish().
  void start(std::span<const std::string_view> keys) {
    keys_ = keys;
    numbers_.resize(keys.size());
    if (!is_sharing()) return own_.insert_all(keys, numbers_);
    std::iota(numbers_.begin(), numbers_.end(), 0);
    of_batch_.reset(keys.size());
  }

  TallyRow operator[](std::size_t run) { return (*rows_)[numbers_[run]]; }
  /// Asks for the row of a later run, since a large table is not all in the cache.
  [[gnu::always_inline]] void fetch_after(std::size_t run) const {
    constexpr std::size_t kRunsAhead = 12;
    rows_->prefetch(numbers_[std::min(run + kRunsAhead, numbers_.size() - 1)]);
  }
  std::int64_t points(std::size_t run, std::size_t column) const {
    return rows_->points(numbers_[run], column);
  }

  void finish() {
    if (is_sharing()) {
      shared_.change([&](TallyTable& all) { all.add_all(keys_, of_batch_); });
    } else if (own_.ids().size() >= kMostOwnEntities) {
      shared_.change([&](TallyTable& all) { all.merge(take_table()); });
      rows_ = &of_batch_;
    }
  }

  /// What has not gone to the shared table.
  TallyTable take_table() { return std::exchange(own_, ranker_.empty_table()); }

 private:
  bool is_sharing() const { return rows_ == &of_batch_; }

  const PartRanker& ranker_;
  SharedTable& shared_;
  TallyTable own_;
  TallyRows of_batch_ = own_.rows();  // Used once it shares.
  TallyRows* rows_ = &own_.rows();
  std::span<const std::string_view> keys_;
  std::vector<std::uint32_t> numbers_;
};

class TallyWorker : public BatchWorker {
 public:
  TallyWorker(const PartRanker& ranker, SharedTable& shared)
      : ranker_(ranker), rows_(ranker, shared) {
    using enum BatchMatcher::Counting;
    if (ranker.approval_cells()) {
      reader_.emplace(ranker.scorer());
    } else {
      scorer_.emplace(ranker.scorer(), ranker.counts_words() ? kMatchesAndWords : kMatches);
    }
  }

  void process(const Batch& batch) override {
    runs_.find(keys_.of(batch, ranker_));
    rows_.start(runs_.keys());
    run_ = 0;
    if (reader_) {
      add_approvals(batch);
    } else if (ranker_.moments() || scorer_->matcher() == nullptr ||
               ranker_.scorer().compiled().has_denials()) {
      // Intervals, models and the warnings of Coverage need each review by itself.
      add_reviews(batch);
    } else {
      add_runs(batch);
    }
    rows_.finish();
  }

  TallyTable take_table() { return rows_.take_table(); }

  Coverage coverage;
  EntityLabels labels;

 private:
  /// The reviews must come in order.
  std::size_t run_of(std::size_t review) {
    while (runs_.firsts()[run_ + 1] <= review) ++run_;
    return run_;
  }

  [[gnu::flatten, gnu::noinline]] void add_runs(const Batch& batch) {
    const std::span<const std::uint32_t> firsts = runs_.firsts();
    for (std::size_t run = 0; run + 1 < firsts.size(); ++run) {
      rows_[run].cells[kReviews] += firsts[run + 1] - firsts[run];
    }
    const CompiledLexicon& lexicon = ranker_.scorer().compiled();
    scorer_->matcher()->for_each_run(
        batch, firsts, [&](std::size_t run, std::uint32_t words, std::span<const Match> matches) {
          rows_.fetch_after(run);
          rows_[run].cells[kWords] += words;
          if (!matches.empty()) lexicon.add_matches(matches, rows_[run]);
        });
  }

  [[gnu::flatten, gnu::noinline]] void add_reviews(const Batch& batch) {
    const std::optional<Moments>& moments = ranker_.moments();
    coverage.left_out += scorer_->for_each_review(batch, [&](const ReviewMatches& review) {
      coverage.add(review);
      const std::size_t run = run_of(review.review);
      rows_.fetch_after(run);
      if (!moments) return scorer_->add_review(review, rows_[run]);
      const std::int64_t before = rows_.points(run, moments->points_column);
      scorer_->add_review(review, rows_[run]);
      moments->add_review(rows_.points(run, moments->points_column) - before, review.word_count,
                          rows_[run].cells);
    });
  }

  void add_approvals(const Batch& batch) {
    const std::optional<Moments>& moments = ranker_.moments();
    reader_->for_each_review(batch, [&](const ReadReview& review) {
      const std::size_t at = review.review;
      labels.add(batch.ids[at], batch.attribute(at, EntityLabels::kName));
      std::int64_t* row = rows_[run_of(at)].cells;
      ranker_.approval_cells()->add_review(review, batch.attribute(at, EntityLabels::kRating), row);
      coverage.add(review.approval.has_value());
      if (!review.approval) return;
      const std::int64_t points = Points::whole(*review.approval).millionths;
      add_checked(row[kTotal], points);
      ++row[kReviews];
      if (moments) moments->add_review(points, 0, row);
    });
  }

  const PartRanker& ranker_;
  std::optional<ReviewReader> reader_;
  std::optional<BatchScorer> scorer_;  // If there is no reader.
  PartKeys keys_;
  Runs runs_;
  RunRows rows_;
  std::size_t run_ = 0;
};

}  // namespace

TallyTable scan_tallies(const Reviews& reviews, const PartRanker& ranker, const RunOptions& run) {
  const Heartbeat heartbeat(run);
  EntityLabels::Columns columns;
  ScanRequest request = ranker.request();
  if (ranker.approval_cells()) {
    request.on_header = [&](const ChosenHeader& file) { columns.add_file(file); };
  }
  std::deque<SharedTable> shared;
  std::vector<std::unique_ptr<TallyWorker>> workers;
  scan(reviews, request, heartbeat.run(), [&]() -> BatchWorker& {
    if (workers.size() % kThreadsPerTable == 0) shared.emplace_back(ranker.empty_table());
    return *workers.emplace_back(std::make_unique<TallyWorker>(ranker, shared.back()));
  });

  TallyTable table = ranker.empty_table();
  for (SharedTable& some : shared) table.merge(some.take(), heartbeat);
  for (const auto& worker : workers) table.merge(worker->take_table(), heartbeat);
  table.labels() = std::move(workers.front()->labels);
  for (const auto& worker : std::span(workers).subspan(1)) table.labels().add_names(worker->labels);
  table.labels().columns = columns;
  coverage_of(workers).warn(ranker.scorer(), heartbeat.run());
  return table;
}

}  // namespace plaudit
