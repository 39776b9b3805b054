#include "select/calendar.h"

#include <fmt/format.h>

#include <charconv>
#include <chrono>

#include "base/messages.h"
#include "input/text_scan.h"

namespace plaudit {
namespace {

constexpr int kFirstYear = 1900;
constexpr int kLastYear = 2199;
constexpr Day kFirstMonday = -25574;  // 1899-12-25.

struct Date {
  explicit Date(Day number) {
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(number))};
    year = static_cast<int>(date.year());
    month = static_cast<int>(static_cast<unsigned>(date.month()));
    day = static_cast<int>(static_cast<unsigned>(date.day()));
  }

  int year;
  int month;
  int day;
};

Day day_number(std::chrono::year_month_day date) {
  return static_cast<Day>(std::chrono::sys_days(date).time_since_epoch().count());
}

/// The number that is all of `text`, or else -1.
int whole_number(std::string_view text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? number : -1;
}

}  // namespace

Day day_of(int year, int month, int day) {
  if (year < kFirstYear || year > kLastYear || month < 1 || month > 12 || day < 1 || day > 31) {
    return kNoDay;
  }
  const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
  return date.ok() ? day_number(date) : kNoDay;
}

Day last_day_of(int year, int month) {
  if (day_of(year, month, 1) == kNoDay) return kNoDay;
  return day_number(std::chrono::year(year) / month / std::chrono::last);
}

std::string iso_date(Day day) {
  const Date date(day);
  return fmt::format("{}-{:02}-{:02}", date.year, date.month, date.day);
}

DayRange parse_day_range(std::string_view name, std::string_view text) {
  text = trimmed(text);
  int parts[3] = {0, 1, 1};
  std::size_t count = 0;
  std::size_t at = 0;
  while (count < 3 && at <= text.size()) {
    const std::size_t end = std::min(text.find('-', at), text.size());
    parts[count++] = whole_number(text.substr(at, end - at));
    at = end + 1;
  }
  const auto [year, month, day] = parts;
  const Day first = day_of(year, month, day);
  if (first == kNoDay || at <= text.size()) {
    throw option_error(fmt::format(
        R"({} needs a year, a month or a day, as in 2017, 2017-03 or 2017-03-05, not "{}")",
        option(name), text));
  }
  if (count == 3) return {first, first};
  return {first, last_day_of(year, count == 1 ? 12 : month)};
}

std::int32_t period_of(Day day, Period per) {
  if (per == Period::kWeek) return (day - kFirstMonday) / 7;
  const Date date(day);
  const int months = 12 * date.year + date.month - 1;
  return per == Period::kMonth ? months : per == Period::kQuarter ? months / 3 : date.year;
}

Day first_day_of(std::int32_t period, Period per) {
  if (per == Period::kWeek) return kFirstMonday + 7 * period;
  const int months = period * (per == Period::kMonth ? 1 : per == Period::kQuarter ? 3 : 12);
  return day_number(std::chrono::year(months / 12) / (months % 12 + 1) / 1);
}

std::string period_name(std::int32_t period, Period per) {
  switch (per) {
    case Period::kWeek: {
      // A week belongs to the year that has its Thursday.
      const Day thursday = kFirstMonday + 7 * period + 3;
      const int year = Date(thursday).year;
      const Day new_year = day_number(std::chrono::year(year) / 1 / 1);
      return fmt::format("{}-W{:02}", year, (thursday - new_year) / 7 + 1);
    }
    case Period::kMonth:
      return fmt::format("{}-{:02}", period / 12, period % 12 + 1);
    case Period::kQuarter:
      return fmt::format("{}-Q{}", period / 4, period % 4 + 1);
    case Period::kYear:
      break;
  }
  return std::to_string(period);
}

}  // namespace plaudit
