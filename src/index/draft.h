#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "index/segment.h"
#include "index/transaction.h"
#include "rank/tally_table.h"
#include "select/written_date.h"

namespace plaudit::index {

/// The next manifest, as a writer's threads gather it. New reviews come first, until
/// close_inputs(). Then any can be marked as dead and segments taken, until finish().
class Draft {
 public:
  Draft(Transaction& transaction, const Manifest& start, std::size_t memory_bytes,
        unsigned threads);

  /// Its entities and inputs are whole only after close_inputs(), and its segments after settle().
  const Manifest& manifest() const { return manifest_; }
  Manifest& manifest() { return manifest_; }
  unsigned threads() const { return threads_; }
  /// Takes this much off the memory that it may use.
  void set_aside(std::size_t bytes) { set_aside_ = bytes; }
  /// What all the segments in the making may take together.
  std::size_t free_bytes();
  /// The load at which a thread writes its segment.
  std::size_t thread_load() { return std::min(free_bytes() / threads_, SegmentBuilder::kMaxLoad); }

  void learn(const ChosenHeader& file);

  // Safe from several threads.
  void number_entities(const Batch& batch, std::span<std::uint32_t> numbers);
  /// `batch` is as in NewReviews. The first takes even reviews that are then left out, and throws
  /// at a rounded key.
  void look_at_cells(const Batch& batch);
  void count_reviews(const Batch& batch, std::span<const std::uint32_t> entities,
                     std::span<const std::uint32_t> words);
  void write_segment(SegmentBuilder& builder);

  /// `rows` is how many the new inputs had. `order_in_doubt` is for one whose dates prove no order.
  void close_inputs(std::uint64_t rows, DateOrder order_in_doubt, const RunOptions& run);
  /// Puts the segments that have been written into the manifest.
  void settle();

  /// Marks live reviews of a segment, given in ascending order, as dead. Safe from several threads.
  void mark_dead(const Segment& segment, std::span<const std::int32_t> reviews);
  std::vector<SegmentInfo>& segments() { return manifest_.segments; }
  /// The highest number that a segment had at the start, and the place of the first above it.
  std::uint64_t last_old_segment() const { return last_old_segment_; }
  std::size_t first_new_segment() const;
  Segment open(const SegmentInfo& info) const {
    return {transaction_.folder(), info, manifest_, Checksums::kVerify};
  }
  Segment open(std::size_t place) const { return open(manifest_.segments[place]); }

  /// Throws if a new input is just an earlier one again. Its repeats must have been marked as dead.
  void refuse_repeated_inputs() const;

  /// Drops the inputs that have no review left. No segment may have a dead one.
  void forget_empty_inputs();

  const Manifest& finish();

 private:
  /// What an input's cells show.
  enum Sign : unsigned {
    kDateInDoubt = 1 << 0,  ///< By itself, some date could be in several orders, or not in all.
    kReadableDate = 1 << 1,
    kUnreadableDate = 1 << 2,
    kMaybeRoundedKey = 1 << 3,
    kWholeLongKey = 1 << 4,
  };

  struct NewInput {
    InputInfo info;
    unsigned signs = 0;
    std::uint64_t last_row = 0;
    DateOrders orders;

    bool has(Sign sign) const { return (signs & sign) != 0; }
  };

  void compare_names(const Batch& batch, std::span<const std::uint32_t> entities);
  static unsigned date_signs(const Batch& batch, std::size_t review, DateOrders& orders);
  static unsigned key_signs(const Batch& batch, std::size_t review);
  static DateOrder settled_order(const NewInput& input, DateOrder order_in_doubt,
                                 const RunOptions& run);

  Transaction& transaction_;
  std::size_t memory_bytes_;
  std::size_t set_aside_ = 0;
  unsigned threads_;
  std::size_t old_inputs_;
  std::uint64_t last_old_segment_;
  std::mutex mutex_;
  Manifest manifest_;
  TallyTable entities_{{}};
  std::map<std::size_t, NewInput> new_inputs_;
  std::set<std::string> renamed_;
  std::atomic<bool> may_have_reviewers_names_ = false;
  std::atomic<bool> forgets_names_;
  std::vector<std::uint64_t> name_hashes_;  // By entity, while that is in doubt. 0 for none.
  std::vector<SegmentInfo> written_;
};

}  // namespace plaudit::index
