#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plaudit/reviews.h"

namespace plaudit {

/// For dates such as 03/04/2019. With kAuto, each file's own rows must settle it.
enum class DateOrder { kAuto, kDayFirst, kMonthFirst, kYearFirst };

/// For numbers such as 1,500 and 1.500. With kAuto, a comma there marks thousands and a point
/// decimals, and a job stops if the column's other numbers speak against that.
enum class DecimalMark { kAuto, kPoint, kComma };

/// Which reviews to use. docs/selecting.md has the syntax of conditions and the forms of dates.
struct Selection {
  std::vector<std::string> where;  ///< Such as "stars<3" or "Tags~family". All must hold.
  std::string since;               ///< "2017", "2017-03" or "2017-03-05". Both ends are included.
  std::string until;
  std::string date_column;  ///< By default, a well-known name. Read only if a job needs dates.
  DateOrder date_order = DateOrder::kAuto;
  /// A table with a row for each entity, or a list of ids, opened as reviews are. Other entities
  /// are left out, and its columns stand in for those that the reviews lack.
  std::optional<Reviews> entities;
  std::string rating_column;  ///< By default, a well-known name.
  std::string name_column;    ///< That of the entities' names. The same.
  DecimalMark decimal_mark = DecimalMark::kAuto;
};

/// Reviews that every job reads as if the other rows were not there, except that rows keep their
/// numbers. Throws at a malformed condition or date, and if `reviews` already have a selection.
Reviews select_reviews(const Reviews& reviews, const Selection& selection);

}  // namespace plaudit
