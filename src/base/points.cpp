#include "plaudit/points.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace plaudit {
namespace {

bool all_digits(std::string_view text) {
  return text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Removes a leading sign; true if it was a minus.
bool take_sign(std::string_view& text) {
  for (const std::string_view sign : {"+", "-", "−"}) {
    if (text.starts_with(sign)) {
      text.remove_prefix(sign.size());
      return sign != "+";
    }
  }
  return false;
}

std::optional<std::int64_t> parse_exponent(std::string_view text) {
  const bool negative = take_sign(text);
  std::int16_t exponent = 0;
  if (!all_digits(text) || std::from_chars(text.begin(), text.end(), exponent).ec != std::errc()) {
    return std::nullopt;
  }
  return negative ? -exponent : exponent;
}

}  // namespace

// Digit by digit, because a double cannot hold every value exactly.
std::optional<Points> Points::parse(std::string_view text) {
  const bool negative = take_sign(text);
  std::optional<std::int64_t> exponent = 0;
  if (const std::size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    exponent = parse_exponent(text.substr(mark + 1));
    text = text.substr(0, mark);
  }
  const std::size_t point = std::min(text.find('.'), text.size());
  std::string digits(text);
  digits.erase(point, 1);
  if (!exponent || digits.empty() || !all_digits(digits)) return std::nullopt;

  const auto digit = [&](std::int64_t at) {
    return at >= 0 && at < std::ssize(digits) ? digits[at] - '0' : 0;
  };
  const std::int64_t kept = static_cast<std::int64_t>(point) + *exponent + 6;
  std::int64_t value = 0;
  for (std::int64_t at = 0; at < kept; ++at) {
    if (__builtin_mul_overflow(value, 10, &value) ||
        __builtin_add_overflow(value, digit(at), &value)) {
      return std::nullopt;
    }
  }
  if (digit(kept) >= 5 && __builtin_add_overflow(value, 1, &value)) return std::nullopt;
  return Points{negative ? -value : value};
}

std::string Points::to_string() const {
  if (millionths % kScale == 0) return fmt::format_int(millionths / kScale).str();
  std::string text = fmt::format("{}{}.{:06}", millionths < 0 ? "-" : "",
                                 std::abs(millionths / kScale), std::abs(millionths % kScale));
  text.erase(text.find_last_not_of('0') + 1);
  return text;
}

}  // namespace plaudit
