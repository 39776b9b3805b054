// Exports write dates in dozens of ways, even within one column, so there is no list of formats. A
// cell is reduced to its first three numbers or month names, with times and leading words passed
// over, and their shapes say which is which:
//
//     Tue Aug 14 10:00:00 +0000 2007  ->  month 8, 14, 2007
//     5/24/2019 21:17                 ->  5, 24, 2019, a date only if the month is first
//
// A lone number is told by its length. Tested in tests/select/date_test.cpp.
#include "select/written_date.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "input/text_scan.h"

namespace plaudit {
namespace {

constexpr std::size_t kLongestDateCell = 128;

constexpr std::array<std::string_view, 12> kMonthNames = {
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december"};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_ascii_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

bool starts_like(std::string_view lower_case, std::string_view word) {
  return word.size() <= lower_case.size() &&
         std::ranges::equal(word, lower_case.substr(0, word.size()), {},
                            [](char c) { return c | 0x20; });
}

/// From 1; 0 if the word is no month's name or its first three letters or more.
int month_named(std::string_view word) {
  if (word.size() < 3) return 0;
  for (std::size_t month = 0; month < kMonthNames.size(); ++month) {
    if (starts_like(kMonthNames[month], word)) return static_cast<int>(month) + 1;
  }
  return 0;
}

bool joins_date_parts(std::string_view word) {
  constexpr std::array<std::string_view, 6> kJoints = {"st", "nd", "rd", "th", "of", "utc"};
  return std::ranges::any_of(kJoints, [&](std::string_view joint) {
    return joint.size() == word.size() && starts_like(joint, word);
  });
}

WrittenDate either_way(Day day) { return {day, day}; }

WrittenDate from_number(std::string_view digits) {
  const auto first = [&](std::size_t count) {
    std::int64_t number = 0;
    for (const char digit : digits.substr(0, count)) number = number * 10 + (digit - '0');
    return number;
  };
  constexpr Day kExcelZero = -25569;  // 1899-12-30.
  constexpr int kSecondsInDay = 86'400;
  constexpr int kFirstUnlikelyYear = 2100;
  const std::size_t size = digits.size();
  // A spreadsheet's day number, from 1982 to 2091.
  if (size == 5 && digits[0] >= '3' && digits[0] <= '6') {
    return either_way(static_cast<Day>(first(5)) + kExcelZero);
  }
  // 20190524, perhaps with its time. As a Unix time, that would be in 1976 or after 2033.
  const bool has_time =
      size >= 10 && size <= 17 && digits.starts_with("20") && first(10) % 100 < 24;
  if (size == 8 || has_time) {
    const auto number = static_cast<int>(first(8));
    const Day day = day_of(number / 10000, number / 100 % 100, number % 100);
    if (day != kNoDay) return either_way(day);
  }
  // Unix time, in seconds or with three, six or nine digits more.
  if (size < 9 || size > 19 || size % 3 == 2 || digits[0] == '0') return {};
  const auto day = static_cast<Day>(first(9 + size % 3) / kSecondsInDay);
  return either_way(day < day_of(kFirstUnlikelyYear, 1, 1) ? day : kNoDay);
}

struct DatePart {
  int value = 0;
  std::size_t digits = 0;  ///< 0 for a month's name.

  bool is_short() const { return digits == 1 || digits == 2; }
  /// Two digits are a year from 1969 to 2068, as in POSIX.
  int year() const {
    return digits == 4 ? value : digits == 2 ? value + (value < 69 ? 2000 : 1900) : 0;
  }
};

WrittenDate from_parts(const DatePart& first, const DatePart& second, const DatePart& third) {
  if (first.digits == 4 && third.is_short() && second.digits <= 2) {
    return either_way(day_of(first.value, second.value, third.value));
  }
  const Day day_first = day_of(third.year(), second.value, first.value);
  const Day month_first = day_of(third.year(), first.value, second.value);
  if (first.digits == 0 && second.is_short()) return either_way(month_first);
  if (second.digits == 0 && first.is_short()) return either_way(day_first);
  if (!first.is_short() || !second.is_short()) return {};
  return {day_first, month_first, third.digits == 2};
}

}  // namespace

WrittenDate read_date_cell(std::string_view cell) {
  if (cell.size() > kLongestDateCell) return {};
  const auto end_of = [&](std::size_t at, auto belongs) {
    while (at < cell.size() && belongs(cell[at])) ++at;
    return at;
  };
  const std::size_t whole = end_of(0, is_digit);
  const bool time_follows = (whole == 8 || whole == 14) && whole < cell.size() &&
                            std::string_view("TZ _+-").find(cell[whole]) != std::string_view::npos;
  if (whole == cell.size() || time_follows ||
      (cell[whole] == '.' && end_of(whole + 1, is_digit) == cell.size())) {
    return from_number(cell.substr(0, whole));
  }

  std::array<DatePart, 3> parts;
  std::size_t count = 0;
  for (std::size_t at = 0, end = 0; at < cell.size() && count < parts.size(); at = end) {
    end = at + 1;
    if (is_ascii_letter(cell[at])) {
      end = end_of(at, is_ascii_letter);
      const std::string_view word = cell.substr(at, end - at);
      if (const int month = month_named(word)) {
        parts[count++] = {month, 0};
      } else if (count > 0 && !joins_date_parts(word)) {
        return {};
      }
    } else if (is_digit(cell[at])) {
      end = end_of(at, is_digit);
      const bool is_time = end < cell.size() && cell[end] == ':' && end - at <= 2;
      const bool is_zone = at > 0 && (cell[at - 1] == '+' || cell.substr(0, at).ends_with(" -"));
      if (is_time || is_zone) {
        end = end_of(end, [](char c) { return !is_ascii_space(c); });
      } else if (end - at > 4) {
        return {};
      } else {
        DatePart& part = parts[count++] = {0, end - at};
        for (const char digit : cell.substr(at, end - at)) {
          part.value = part.value * 10 + digit - '0';
        }
      }
    }
  }
  return count == parts.size() ? from_parts(parts[0], parts[1], parts[2]) : WrittenDate();
}

}  // namespace plaudit
