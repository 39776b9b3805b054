#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "input/batch.h"
#include "plaudit/breakdown.h"

namespace plaudit {

inline constexpr Day kNoDay = std::numeric_limits<Day>::min();

/// kNoDay if the calendar has no such day, or the year is not from 1900 to 2199.
Day day_of(int year, int month, int day);

/// The same for the month's last day.
Day last_day_of(int year, int month);

/// Such as "2017-03-05".
std::string iso_date(Day day);

/// Both ends are included.
struct DayRange {
  Day first;
  Day last;

  bool holds(const DayRange& days) const { return days.first >= first && days.last <= last; }
  bool meets(const DayRange& days) const { return days.last >= first && days.first <= last; }
};

/// Reads the value of the option `name`: a year, a month or a day. Throws if it is none of them.
DayRange parse_day_range(std::string_view name, std::string_view text);

/// Periods are numbered without gaps. Weeks are ISO 8601's.
std::int32_t period_of(Day day, Period per);
std::string period_name(std::int32_t period, Period per);
Day first_day_of(std::int32_t period, Period per);

/// The stretches of time that a question tells apart, as a number for each day. A date such as "May
/// 2019" serves the question if all its days have one number.
using PeriodOf = std::function<std::int32_t(Day)>;

}  // namespace plaudit
