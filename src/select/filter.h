#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "plaudit/run.h"
#include "plaudit/selection.h"
#include "select/calendar.h"
#include "select/condition.h"
#include "select/entity_table.h"

namespace plaudit {

/// Rows that a selection leaves out by their numbers. They are found when a scan first needs them.
class LeftOutRows {
 public:
  using Find = std::function<std::vector<std::uint64_t>(const RunOptions&)>;

  explicit LeftOutRows(Find find) : find_(std::move(find)) {}

  /// Ascending. Threads may call it at once.
  std::span<const std::uint64_t> get(const RunOptions& run);

 private:
  Find find_;
  std::timed_mutex mutex_;
  std::optional<std::vector<std::uint64_t>> rows_;
};

/// A Selection, checked and compiled.
class Filter {
 public:
  explicit Filter(Selection selection);

  const Selection& given() const { return given_; }
  /// Those that look for terms, which cost most, come last.
  const std::vector<Condition>& conditions() const { return conditions_; }
  /// Unset if any date will do, or none.
  const std::optional<DayRange>& days() const { return days_; }

  bool keeps_all() const { return conditions_.empty() && !days_ && !given_.entities && !left_out; }

  /// Such as `stars is at most 2, and dated 2017 or later`. Empty if it keeps every row.
  std::string in_words() const;

  /// The table of entities, as last read. Jobs of several passes read it once.
  std::mutex entities_mutex;
  std::shared_ptr<const EntityTable> entities;
  std::shared_ptr<LeftOutRows> left_out;  ///< The suspects, or null.

 private:
  Selection given_;
  std::vector<Condition> conditions_;
  std::optional<DayRange> days_;
};

/// select_reviews() with a final table of entities, or null, in place of the selection's file.
Reviews select_with_table(const Reviews& reviews, Selection selection,
                          std::shared_ptr<const EntityTable> entities);

/// The same reviews, so that they can be given another selection.
Reviews without_selection(const Reviews& reviews);

/// The same reviews and selection, less these rows, in place of any that were left out before.
Reviews leaving_out(const Reviews& reviews, std::shared_ptr<LeftOutRows> rows);

/// The same reviews with their selection edited. `edit` is also shown the old filter, and returns
/// the table of entities that is to stand for the selection's, or null.
Reviews reselected(
    const Reviews& reviews,
    const std::function<std::shared_ptr<const EntityTable>(Filter&, Selection&)>& edit);

/// Copies what comes through a pipe. Throws if `work`, such as "a brief", could still not read the
/// reviews twice.
void make_rereadable(const Reviews& reviews, std::string_view work, const RunOptions& run);

/// Whether some rows may be left out.
bool has_selection(const Reviews& reviews);

/// A sentence, with a space after it, for a message about something that the reviews lack. Empty
/// if none were left out.
std::string selection_caveat(const Reviews& reviews);

}  // namespace plaudit
