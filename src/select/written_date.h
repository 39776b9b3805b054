#pragma once

#include <array>
#include <string>
#include <string_view>

#include "plaudit/selection.h"
#include "select/calendar.h"

namespace plaudit {

inline constexpr std::array kDateOrders = {DateOrder::kDayFirst, DateOrder::kMonthFirst,
                                           DateOrder::kYearFirst};

/// The orders of day, month and year that some dates can all be in.
class DateOrders {
 public:
  bool has(DateOrder order) const { return (ruled_out_ & bit(order)) == 0; }
  void rule_out(DateOrder order) { ruled_out_ |= bit(order); }
  void narrow(DateOrders other) { ruled_out_ |= other.ruled_out_; }
  bool is_empty() const;
  /// The only one, or kAuto.
  DateOrder settled() const;
  friend bool operator==(DateOrders, DateOrders) = default;

  /// Such as "whether the day or the month is first". With none left, it names them all.
  std::string question() const;
  /// Which options answer that.
  std::string advice() const;

 private:
  static unsigned bit(DateOrder order) { return 1U << static_cast<unsigned>(order); }

  unsigned ruled_out_ = 0;
};

/// A cell read as a date in each order. The three are equal unless the order matters.
struct WrittenDate {
  Day day_first = kNoDay;
  Day month_first = kNoDay;
  Day year_first = kNoDay;
  /// How many days follow the first, if it is a month, a year or another stretch of time.
  int more_days = 0;

  static WrittenDate in_any_order(Day day, int more_days = 0) { return {day, day, day, more_days}; }

  bool depends_on_order() const { return day_first != month_first || day_first != year_first; }
  bool is_readable() const { return day_first != kNoDay || depends_on_order(); }
  /// Those in which it is a date; all, if the order does not matter.
  DateOrders orders() const;

  /// The first day.
  Day day(DateOrder order) const {
    if (order == DateOrder::kYearFirst) return year_first;
    return order == DateOrder::kDayFirst ? day_first : month_first;
  }
  /// kNoDay unless it is just one.
  Day exact_day(DateOrder order) const { return more_days == 0 ? day(order) : kNoDay; }
  DayRange days(DateOrder order) const { return {day(order), day(order) + more_days}; }
};

/// The date as written, whatever words stand around it, and whatever time and zone follow it.
WrittenDate read_date_cell(std::string_view cell);
/// The plain twin of read_date_cell(), which knows the two commonest forms at sight.
WrittenDate read_date_in_any_form(std::string_view cell);

}  // namespace plaudit
