#include "select/date_parts.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "select/month_names.h"

namespace plaudit {
namespace {

bool is_date_digit(char c) { return c >= '0' && c <= '9'; }
bool is_date_letter(char c) { return (c >= 'a' && c <= 'z') || (c & 0x80) != 0; }

std::string_view front_of(std::string_view text, bool (*belongs)(char)) {
  return {text.begin(), std::ranges::find_if_not(text, belongs)};
}

bool is_listed(std::string_view list, std::string_view word) {
  for (std::size_t at = 0; !word.empty() && (at = list.find(word, at)) != list.npos; ++at) {
    if (list[at - 1] == ' ' && list[at + word.size()] == ' ') return true;
  }
  return false;
}

// These lists are in plain_date_text(), with a space at each end.
constexpr std::string_view kJoints =
    " st nd rd th of de del di er o ste г го года году r roku ngay nam 日 号 號 일 ";
constexpr std::string_view kAfterHours = " am pm h uhr 時 时 点 시 ";
constexpr std::string_view kYearSigns = " 年 년 ";
constexpr std::string_view kMonthSigns = " 月 월 ";
constexpr std::string_view kBeforeMonths = " thang thg ";
// In Croatian these are other months than in Polish. Only Croatian has a point after the day.
constexpr std::string_view kPolishOrCroatian = " lip lis listopad listopada ";

struct Era {
  std::string_view name;
  std::string_view initial;
  int year_before;
};
constexpr auto kEras = std::to_array<Era>({{"令和", "r", 2018},
                                           {"平成", "h", 1988},
                                           {"昭和", "s", 1925},
                                           {"民國", "", 1911},
                                           {"民国", "", 1911}});
constexpr std::string_view kFirstYearOfEra = "元";

}  // namespace

DateRun DateRuns::next() {
  run_ = {};
  while (!rest_.empty()) {
    if (is_date_digit(rest_[0])) {
      read_number();
      // Most cells are known by now, and their times are of no account.
      if (run_.shape() == "Ynn") break;
    } else if (is_date_letter(rest_[0])) {
      if (!read_word() && run_.size > 0) return run_;
    } else {
      if (mark_ == ' ' || rest_[0] == '\'') mark_ = rest_[0];
      const bool is_sign = rest_[0] == '+' || rest_[0] == '-';
      rest_.remove_prefix(1);
      // The zone, in "10:00:00 +0530 2007".
      if (follows_time_ && is_sign && front_of(rest_, is_date_digit).size() == 4) {
        rest_.remove_prefix(4);
      }
    }
  }
  run_.ends_text = true;
  rest_ = {};
  return run_;
}

bool DateRuns::read_word() {
  std::string_view word = front_of(rest_, is_date_letter);
  rest_.remove_prefix(word.size());
  const bool touches_number = !rest_.empty() && is_date_digit(rest_[0]);
  next_kind_ = 0;
  era_start_ = 0;

  const bool is_first_year = word.ends_with(kFirstYearOfEra);
  if (is_first_year) word.remove_suffix(kFirstYearOfEra.size());
  for (const Era& era : kEras) {
    if (!word.ends_with(era.name) && !(touches_number && word == era.initial)) continue;
    era_start_ = era.year_before;
    if (is_first_year) add('Y', std::exchange(era_start_, 0) + 1);
    return true;
  }
  if (is_listed(kJoints, word) || is_listed(kYearSigns, word)) return true;
  if (is_listed(kBeforeMonths, word) || (touches_number && (word == "q" || word == "w"))) {
    next_kind_ = word == "q" ? 'Q' : word == "w" ? 'W' : 'M';
    return true;
  }

  int month = month_named(word);
  // Some Arabic months have two words.
  if (const std::string_view second = peek(); month == 0 && (word[0] & 0x80) != 0) {
    month = month_named(std::string(word).append(" ").append(second));
    if (month != 0) pass(second);
  }
  if (month != 0 && !(mark_ == '.' && is_listed(kPolishOrCroatian, word))) {
    add('M', month);
    return true;
  }
  // Such as the version "v2.10.15", or the fiscal year "FY2019".
  if (touches_number && (word.back() & 0x80) == 0) next_kind_ = '?';
  return follows_time_;
}

bool DateRuns::pass_time(std::string_view digits) {
  const auto has_minutes = [&](std::string_view marks) {
    return rest_.size() > 1 && marks.find(rest_[0]) != marks.npos && is_date_digit(rest_[1]);
  };
  if (digits.size() > 2 || !(has_minutes(":") || is_listed(kAfterHours, peek()))) return false;
  while (has_minutes(":.h")) {
    rest_.remove_prefix(1 + front_of(rest_.substr(1), is_date_digit).size());
  }
  return true;
}

void DateRuns::read_number() {
  constexpr std::size_t kYearDigits = 4;
  const std::string_view digits = front_of(rest_, is_date_digit);
  rest_.remove_prefix(digits.size());
  const char given_kind = std::exchange(next_kind_, 0);
  const int era_start = std::exchange(era_start_, 0);
  if (pass_time(digits)) {
    follows_time_ = true;
    return;
  }
  int value = 0;
  if (digits.size() > kYearDigits) return add('?', 0);
  std::from_chars(digits.data(), digits.data() + digits.size(), value);

  if (era_start != 0) return add('Y', era_start + value);
  if (given_kind != 0) return add(given_kind, value);
  if (digits.size() == kYearDigits) return add('Y', value);
  const std::string_view sign = peek();
  if (is_listed(kYearSigns, sign) || mark_ == '\'') {
    return add(digits.size() == 2 ? 'Y' : '?', year_of_two_digits(value));
  }
  if (is_listed(kMonthSigns, sign)) {
    pass(sign);
    return add('M', value);
  }
  add(digits.size() <= 2 ? 'n' : '?', value, digits.size());
}

void DateRuns::add(char kind, int value, std::size_t digits) {
  follows_time_ = false;
  const char mark = std::exchange(mark_, ' ');
  if (run_.size == DateRun::kMostParts) return;
  run_.kinds[run_.size] = kind;
  run_.parts[run_.size++] = {value, digits, mark};
}

std::string_view DateRuns::peek() const {
  return front_of(rest_.substr(std::min(rest_.find_first_not_of(' '), rest_.size())),
                  is_date_letter);
}

void DateRuns::pass(std::string_view peeked) {
  rest_.remove_prefix(peeked.data() + peeked.size() - rest_.data());
}

}  // namespace plaudit
