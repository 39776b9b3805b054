#include "screen/contact/digit_groups.h"

#include "screen/contact/plain_text.h"

namespace plaudit {
namespace {

constexpr std::size_t kLongestBracketed = 6;

/// The one whose digits start at `at`.
DigitGroup read_group(std::string_view text, std::size_t at) {
  using plain::peek;
  const std::size_t end = plain::skip(text, at, plain::is_digit);
  DigitGroup group{text.substr(at, end - at), {at, end}};
  const auto take_plus = [&] {
    const std::size_t begin = group.span.begin;
    const std::size_t plus = begin - (peek(text, begin - 1) == ' ' ? 2 : 1);
    if (group.has_plus || peek(text, plus) != '+' || plain::is_digit(peek(text, plus - 1))) return;
    group.has_plus = true;
    group.span.begin = plus;
  };
  take_plus();
  if (peek(text, group.span.begin - 1) == '(' && peek(text, end) == ')' &&
      group.size() <= kLongestBracketed) {
    group.is_bracketed = true;
    group.span = {group.span.begin - 1, end + 1};
    take_plus();
  }
  return group;
}

}  // namespace

int DigitGroup::value() const {
  int number = 0;
  for (const char digit : digits.substr(0, 9)) number = 10 * number + (digit - '0');
  return number;
}

void read_digit_groups(std::string_view text, std::size_t at, std::vector<DigitGroup>& groups) {
  using plain::peek;
  groups.assign(1, read_group(text, at));
  for (;;) {
    const std::size_t gap = at = groups.back().span.end;
    const auto skip_spaces = [&] {
      for (int most = 2; most > 0 && peek(text, at) == ' '; --most) ++at;
    };
    skip_spaces();
    const char sign = plain::is_any(peek(text, at), "-./") ? text[at++] : '\0';
    if (sign != 0) skip_spaces();
    const bool has_space = at - gap > (sign != 0 ? 1 : 0);
    const std::size_t digit = at + (peek(text, at) == '(' ? 1 : 0);
    const bool ends_sentence = sign == '.' && text[gap] == '.' && has_space;
    if (ends_sentence || !plain::is_digit(peek(text, digit))) return;
    DigitGroup group = read_group(text, digit);
    if (group.span.begin != at) return;
    group.separator = sign != 0 ? sign : has_space ? ' ' : '\0';
    group.is_apart = has_space;
    groups.push_back(group);
  }
}

std::size_t count_digits(DigitGroups groups) {
  std::size_t count = 0;
  for (const DigitGroup& group : groups) count += group.size();
  return count;
}

}  // namespace plaudit
