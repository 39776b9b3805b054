// Exports write dates in dozens of ways, even within one column, so there is no list of formats. A
// cell is reduced to runs of numbers and months, and the shape of a run says which is which:
//
//     Tue Aug 14 10:00:00 PDT 2007  ->  MnY   one day
//     5/24/2019 21:17               ->  nnY   a day only if the month is first
//     Stayed 3 nights in May 2012   ->  n, MY a month
//
// A run of any other shape is no date, since a wrong date is worse than none. A lone number is told
// by its length. Tested in tests/select/date_test.cpp.
#include "select/written_date.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/messages.h"
#include "select/date_parts.h"
#include "select/month_names.h"
#include "select/number.h"

namespace plaudit {
namespace {

constexpr std::size_t kLongestDateCell = 200;

// Both are in the order of kDateOrders.
constexpr std::array<std::string_view, 3> kFirstParts = {"day", "month", "year"};
constexpr std::array<std::string_view, 3> kOrderNames = {"dmy", "mdy", "ymd"};

WrittenDate from_number(std::string_view digits) {
  const auto first = [&](std::size_t count) {
    std::int64_t number = 0;
    for (const char digit : digits.substr(0, count)) number = number * 10 + (digit - '0');
    return number;
  };
  constexpr Day kExcelZero = -25'569;    // 1899-12-30.
  constexpr Day kDotNetZero = -719'162;  // 0001-01-01.
  constexpr int kSecondsInDay = 86'400;
  const std::size_t size = digits.size();
  // A spreadsheet's day number, from 1982 to 2091.
  if (size == 5 && digits[0] >= '3' && digits[0] <= '6') {
    return WrittenDate::in_any_order(static_cast<Day>(first(5)) + kExcelZero);
  }
  // 20190524, perhaps with its time. As a Unix time, that would be in 1976 or after 2033.
  const bool has_time =
      size >= 10 && size <= 17 && digits.starts_with("20") && first(10) % 100 < 24;
  if (size == 8 || has_time) {
    const auto number = static_cast<int>(first(8));
    const Day day = day_of(number / 10000, number / 100 % 100, number % 100);
    if (day != kNoDay) return WrittenDate::in_any_order(day);
  }
  // Unix time, in seconds or with three, six or nine digits more; or .NET's ten-millionths.
  if (size < 9 || size > 19 || size % 3 == 2 || digits[0] == '0') return {};
  const bool is_ticks = size == 18 && digits[0] == '6';
  const auto day = static_cast<Day>(is_ticks ? first(11) / kSecondsInDay + kDotNetZero
                                             : first(9 + size % 3) / kSecondsInDay);
  // An earlier time is far more likely to count from another start, as Apple's and Windows' do.
  constexpr int kFirstLikelyYear = 1995;
  constexpr int kFirstUnlikelyYear = 2100;
  const bool is_likely =
      day >= day_of(kFirstLikelyYear, 1, 1) && day < day_of(kFirstUnlikelyYear, 1, 1);
  return WrittenDate::in_any_order(is_likely ? day : kNoDay);
}

WrittenDate from_days(Day first, Day last) {
  if (first == kNoDay || last < first) return {};
  return WrittenDate::in_any_order(first, last - first);
}

WrittenDate from_months(int year, int first, int last) {
  return from_days(day_of(year, first, 1), last_day_of(year, last));
}

WrittenDate from_week(int year, int week) {
  const Day in_first_week = day_of(year, 1, 4);
  if (in_first_week == kNoDay) return {};
  const std::int32_t period = period_of(in_first_week, Period::kWeek) + week - 1;
  if (!period_name(period, Period::kWeek).starts_with(std::to_string(year))) return {};
  const Day monday = first_day_of(period, Period::kWeek);
  return from_days(monday, monday + 6);
}

using DateParts = std::span<const DateRun::Part>;

/// A run that starts with a day, a month and a year. A time or a second date may follow.
WrittenDate whole_date(std::string_view shape, DateParts parts) {
  if (shape.size() < 3) return {};
  const int a = parts[0].value;
  const int b = parts[1].value;
  const int c = parts[2].value;
  const std::string_view start = shape.substr(0, 3);
  if (start == "Ynn" || start == "YMn") return WrittenDate::in_any_order(day_of(a, b, c));
  if (start == "nMY") return WrittenDate::in_any_order(day_of(c, b, a));
  if (start == "MnY") return WrittenDate::in_any_order(day_of(c, a, b));
  const bool has_like_marks = parts[1].mark == parts[2].mark;
  // Otherwise it is "10-12, 2019", after a month that is not known.
  if (start == "nnY" && (has_like_marks || parts[1].mark != '-')) {
    return {day_of(c, b, a), day_of(c, a, b), a == b ? day_of(c, b, a) : kNoDay};
  }

  const int year = parts[2].digits == 2 ? year_of_two_digits(c) : 0;
  if (start == "nnn" && has_like_marks && (shape.size() == 3 || parts[3].mark != parts[2].mark)) {
    return {day_of(year, b, a), day_of(year, a, b),
            parts[0].digits == 2 ? day_of(year_of_two_digits(a), b, c) : kNoDay};
  }
  // "May 10-12" has no year.
  if (!has_like_marks && parts[2].mark != ' ' && parts[2].mark != ',' && parts[2].mark != '.') {
    return {};
  }
  if (shape == "nMn") return WrittenDate::in_any_order(day_of(year, b, a));
  return shape == "Mnn" ? WrittenDate::in_any_order(day_of(year, a, b)) : WrittenDate();
}

/// A month, a quarter, a week or a year.
WrittenDate stretch_of_time(const DateRun& run) {
  const std::string_view shape = run.shape();
  const bool starts_with_year = shape.starts_with('Y');
  const int year = run.parts[starts_with_year ? 0 : 1].value;
  const DateRun::Part& other = run.parts[starts_with_year ? 1 : 0];
  const char mark = run.parts[1].mark;
  if (shape == "YQ" || shape == "QY") {
    return from_months(year, 3 * other.value - 2, 3 * other.value);
  }
  if (shape == "YW" || shape == "WY") return from_week(year, other.value);
  // pandas writes a year as 2019.0 once its column has a gap, and 2019.10 as 2019.1.
  const bool is_float = shape == "Yn" && mark == '.' && other.digits == 1;
  if (is_float ? other.value == 0 : shape == "Y" && run.ends_text) return from_months(year, 1, 12);
  const bool is_numbered_month =
      (shape == "Yn" || shape == "nY") && !is_float && (mark == '/' || mark == '-' || mark == '.');
  if (shape != "YM" && shape != "MY" && !is_numbered_month) return {};
  return from_months(year, other.value, other.value);
}

WrittenDate from_run(const DateRun& run) {
  const std::string_view shape = run.shape();
  const DateParts parts = run.parts;
  if (shape.size() < 3) return stretch_of_time(run);
  const auto range = [&](int month, int first, int last) {
    return from_days(day_of(parts[3].value, month, first), day_of(parts[3].value, month, last));
  };
  if (shape == "MnnY" && parts[2].mark == '-' && parts[3].mark != '-') {
    return range(parts[0].value, parts[1].value, parts[2].value);
  }
  if (shape == "nnMY" && parts[1].mark == '-') {
    return range(parts[2].value, parts[0].value, parts[1].value);
  }
  // Vietnamese numbers the days of the week: "Thứ 3, 10/01/2023".
  if (shape.size() > 3 && parts[0].digits == 1 && parts[1].mark == ',' && shape[1] == 'n') {
    return whole_date(shape.substr(1), parts.subspan(1));
  }
  const WrittenDate date = whole_date(shape, parts);
  if (date.is_readable() || shape.size() == 3 || shape[0] != 'M') return date;
  // Before a whole date, "mar" is Tuesday, and "out" is the end of "checked out".
  const bool is_list_of_days =
      shape.starts_with("Mnn") &&
      (parts[2].mark != parts[3].mark || parts[2].mark == ' ' || parts[2].mark == ',');
  return is_list_of_days ? WrittenDate() : whole_date(shape.substr(1), parts.subspan(1));
}

/// Reads "2019-05-24", with any time after a T, and "May 24 2019". Otherwise kNoDay.
Day day_in_common_form(std::string_view cell) {
  const auto number = [&](std::size_t at, std::size_t digits) {
    return static_cast<int>(number_of_digits(cell.substr(at, digits)).value_or(0));
  };
  const std::size_t size = cell.size();
  if (size < 10) return kNoDay;
  if (cell[4] == '-' && cell[7] == '-' && (size == 10 || cell[10] == 'T')) {
    return day_of(number(0, 4), number(5, 2), number(8, 2));
  }
  if (size > 11 || cell[3] != ' ' || cell[size - 5] != ' ') return kNoDay;
  constexpr std::string_view kMonths = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec ";
  int month = 1;
  while (month <= 12 && kMonths.substr(4 * month - 4, 4) != cell.substr(0, 4)) ++month;
  return day_of(number(size - 4, 4), month, number(4, size - 9));
}

}  // namespace

bool DateOrders::is_empty() const {
  return std::ranges::none_of(kDateOrders, [&](DateOrder order) { return has(order); });
}

DateOrder DateOrders::settled() const {
  const auto is_left = [&](DateOrder order) { return has(order); };
  if (std::ranges::count_if(kDateOrders, is_left) != 1) return DateOrder::kAuto;
  return *std::ranges::find_if(kDateOrders, is_left);
}

std::string DateOrders::question() const {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; at < kDateOrders.size(); ++at) {
    if (is_empty() || has(kDateOrders[at])) parts.push_back(kFirstParts[at]);
  }
  return fmt::format("whether the {} is first", fmt::join(parts, " or the "));
}

std::string DateOrders::advice() const {
  std::vector<std::string> ways;
  for (std::size_t at = 0; at < kDateOrders.size(); ++at) {
    if (!is_empty() && !has(kDateOrders[at])) continue;
    ways.push_back(
        fmt::format("{} if it is the {}", option("date-order", kOrderNames[at]), kFirstParts[at]));
  }
  return fmt::format("give {}", fmt::join(ways, ", or "));
}

DateOrders WrittenDate::orders() const {
  DateOrders orders;
  for (const DateOrder order : kDateOrders) {
    if (depends_on_order() && day(order) == kNoDay) orders.rule_out(order);
  }
  return orders;
}

WrittenDate read_date_cell(std::string_view cell) {
  const Day day = cell.size() > kLongestDateCell ? kNoDay : day_in_common_form(cell);
  return day == kNoDay ? read_date_in_any_form(cell) : WrittenDate::in_any_order(day);
}

WrittenDate read_date_in_any_form(std::string_view cell) {
  if (cell.size() > kLongestDateCell) return {};
  const auto end_of_digits = [&](std::size_t at) {
    while (at < cell.size() && cell[at] >= '0' && cell[at] <= '9') ++at;
    return at;
  };
  const std::size_t whole = end_of_digits(0);
  if (whole > 4) {
    const bool may_have_time = whole == 8 || whole == 14;
    if (whole == cell.size() || (cell[whole] == '.' && end_of_digits(whole + 1) == cell.size()) ||
        (may_have_time && std::string_view("TZ _+-").find(cell[whole]) != std::string_view::npos)) {
      return from_number(cell.substr(0, whole));
    }
  }

  const std::string text = plain_date_text(cell);
  DateRuns runs(text);
  WrittenDate finest;
  for (DateRun run = runs.next(); run.size > 0; run = runs.next()) {
    const WrittenDate date = from_run(run);
    if (!date.is_readable()) continue;
    if (date.more_days == 0) return date;
    if (!finest.is_readable() || date.more_days < finest.more_days) finest = date;
  }
  return finest;
}

}  // namespace plaudit
