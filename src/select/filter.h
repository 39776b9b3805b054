#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "plaudit/selection.h"
#include "select/calendar.h"
#include "select/condition.h"
#include "select/entity_table.h"

namespace plaudit {

/// A Selection, checked and compiled.
class Filter {
 public:
  explicit Filter(Selection selection);

  const Selection& given() const { return given_; }
  /// Those that look for terms, which cost most, come last.
  const std::vector<Condition>& conditions() const { return conditions_; }
  /// Unset if any date will do, or none.
  const std::optional<DayRange>& days() const { return days_; }

  bool keeps_all() const { return conditions_.empty() && !days_ && !given_.entities; }

  /// Such as `stars is at most 2, and dated 2017 or later`. Empty if it keeps every row.
  std::string in_words() const;

  /// The table of entities, as last read. Jobs of several passes read it once.
  std::mutex entities_mutex;
  std::shared_ptr<const EntityTable> entities;

 private:
  Selection given_;
  std::vector<Condition> conditions_;
  std::optional<DayRange> days_;
};

/// select_reviews() with a final table of entities, or null, in place of the selection's file.
Reviews select_with_table(const Reviews& reviews, Selection selection,
                          std::shared_ptr<const EntityTable> entities);

/// Whether some rows may be left out.
bool has_selection(const Reviews& reviews);

/// A sentence, with a space after it, for a message about something that the reviews lack. Empty
/// if none were left out.
std::string selection_caveat(const Reviews& reviews);

}  // namespace plaudit
