#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "index/transaction.h"
#include "rank/tally_table.h"

namespace plaudit::index {

/// The next manifest, as a writer's threads gather it. New reviews come first, until
/// close_inputs(). Then old ones can be struck out and segments taken, until finish().
class Draft {
 public:
  Draft(Transaction& transaction, const Manifest& start, std::size_t memory_bytes,
        unsigned threads);

  /// Its entities and inputs are whole only after close_inputs(), and its segments after settle().
  const Manifest& manifest() const { return manifest_; }
  unsigned threads() const { return threads_; }
  /// What all the segments in the making may take together.
  std::size_t free_bytes();
  /// The load at which a thread writes its segment.
  std::size_t thread_load() { return std::min(free_bytes() / threads_, SegmentBuilder::kMaxLoad); }

  void learn(const ChosenHeader& file);

  // Safe from several threads.
  void number_entities(const Batch& batch, std::span<std::uint32_t> numbers);
  /// `batch` is as in NewReviews.
  void count_reviews(const Batch& batch, std::span<const std::uint32_t> entities,
                     std::span<const std::uint32_t> words);
  void write_segment(SegmentBuilder& builder);

  /// `rows` is how many the new inputs had. `date_order` is what the caller gave for them.
  void close_inputs(std::uint64_t rows, DateOrder date_order, bool allow_repeats,
                    const RunOptions& run);
  /// Puts the segments that have been written into the manifest.
  void settle();

  /// Marks live reviews of a segment, given in ascending order, as dead. Safe from several threads.
  void strike(const Segment& segment, std::span<const std::int32_t> reviews);
  std::vector<SegmentInfo>& segments() { return manifest_.segments; }

  /// Drops the inputs that have no review left. No segment may have a dead one.
  void forget_empty_inputs();

  const Manifest& finish();

 private:
  /// What an input's dates show of their order.
  struct DateSigns {
    bool has_doubt = false;
    bool has_day_first = false;
    bool has_month_first = false;

    DateSigns& operator+=(const DateSigns& other);
    static DateSigns of(const Batch& batch);
  };

  struct NewInput {
    InputInfo info;
    DateSigns dates;
    std::uint64_t last_row = 0;
  };

  DateOrder settled_order(const NewInput& input, const RunOptions& run) const;

  Transaction& transaction_;
  std::size_t memory_bytes_;
  unsigned threads_;
  std::mutex mutex_;
  Manifest manifest_;
  TallyTable entities_{{}};
  std::map<std::size_t, NewInput> new_inputs_;
  std::set<std::string> renamed_;
  std::vector<SegmentInfo> written_;
};

}  // namespace plaudit::index
