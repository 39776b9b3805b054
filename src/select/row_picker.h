// A filter is a row of sieves: the table of entities, each condition, then the dates. Each sees
// only the rows that the ones before it let through, so the first to let nothing through is the one
// to blame for an empty result. What is left becomes a new batch of views, and jobs never know that
// there were other rows. Tested in tests/select/select_test.cpp, against files cut beforehand.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "match/batch_matcher.h"
#include "select/examples.h"
#include "select/filter.h"
#include "select/mark_doubts.h"
#include "select/uncounted.h"
#include "select/unpicked_batch.h"

namespace plaudit {

/// What one scan picks and delivers.
struct PickingPlan {
  const Filter& filter;
  std::shared_ptr<const EntityTable> entities;
  /// Those that the job asked for, then one for each condition, then any review_id_attributes(),
  /// then any kept columns that may be derived, then the date if it is needed.
  std::vector<Attribute> attributes;
  std::size_t delivered_attributes = 0;
  std::size_t delivered_kept = 0;
  bool needs_dates = false;
  // As in ScanRequest.
  PeriodOf period_of;
  bool keeps_undated = false;
  Counting counting = Counting::kEveryRow;
  bool reads_review_ids = false;
  std::span<const std::uint64_t> left_out_rows;
};

/// Picks rows for one thread, and counts what it leaves out.
class RowPicker {
 public:
  explicit RowPicker(const PickingPlan& plan);

  /// Fills `date_cells` and `dates`.
  void read_dates(UnpickedBatch& rows);

  // For each batch, in turn. The result lasts until the next.
  void apply_filter(const UnpickedBatch& rows, DateOrder order);
  /// If the plan `reads_review_ids`. Batches take this step one at a time, in input order.
  void find_repeats(SeenKeys& seen);
  const Batch& take(const UnpickedBatch& rows, DateOrder order);

  /// Tells what all these pickers together left out. Throws as MarkDoubts::judge() does.
  static void report(std::span<RowPicker> pickers,
                     const std::function<void(NoteCode, const std::string&)>& note);

 private:
  struct Sieve {
    std::uint64_t met = 0;
    std::uint64_t passed = 0;
    CellExamples stopped;  ///< Only until a row passes.
    CellExamples unreadable;
    MarkDoubts marks;
    std::optional<BatchMatcher> matcher;
  };

  template <class CellOf, class Test>
  void sift(const Batch& batch, Sieve& sieve, CellOf cell_of, Test test);
  void apply(const UnpickedBatch& rows, std::size_t condition);
  bool is_in_one_period(const DayRange& days) const;
  void apply_dates(const UnpickedBatch& rows, DateOrder order);
  void make_repeat_keys(const UnpickedBatch& rows);
  bool is_repeat(const Batch& batch, std::size_t review) const;
  void leave_out_uncounted(const UnpickedBatch& rows);
  void gather(const UnpickedBatch& rows, DateOrder order);
  void merge(const RowPicker& other);
  std::string why_nothing_is_left() const;

  const PickingPlan& plan_;
  Sieve by_entity_;
  std::vector<Sieve> by_condition_;
  Sieve by_date_;
  CellExamples too_coarse_;
  CellExamples unread_ratings_;
  std::array<std::uint64_t, 4> uncounted_{};  // By Uncounted.
  std::uint64_t suspects_ = 0;
  StringTable unlisted_ids_;
  DayRange days_seen_{std::numeric_limits<Day>::max(), kNoDay};

  std::vector<std::uint32_t> left_;  // The rows that have passed so far.
  std::vector<bool> has_term_;
  // By row of the batch, or empty if it has no review ids.
  std::vector<std::uint64_t> keys_;
  std::vector<bool> repeats_;
  Batch cells_;
  Batch picked_;
};

}  // namespace plaudit
