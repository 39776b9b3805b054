#include "select/cell_value.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "input/columns.h"
#include "input/text_scan.h"
#include "select/decimal.h"
#include "select/rating.h"
#include "text/characters.h"

namespace plaudit {
namespace {

std::string_view without_v(std::string_view version) {
  return version.substr(version.starts_with('v') || version.starts_with('V') ? 1 : 0);
}

/// Takes a number and its point off the front, and returns it without leading zeros.
std::string_view take_version_number(std::string_view& version) {
  std::string_view digits = version.substr(0, version.find_first_not_of("0123456789"));
  version.remove_prefix(digits.size());
  if (version.starts_with('.')) version.remove_prefix(1);
  while (digits.starts_with('0')) digits.remove_prefix(1);
  return digits;
}

bool starts_with_number(std::string_view text) {
  return !text.empty() && text[0] >= '0' && text[0] <= '9';
}

/// Nobody writes the decimals 2.9 and 2.10 in one column.
bool are_versions(const std::vector<std::string_view>& values) {
  std::set<std::size_t> widths;
  bool has_needless_zero = false;
  for (const std::string_view value : values) {
    if (is_plainly_version(value)) return true;
    const std::size_t point = value.find('.');
    if (point == value.npos || !Decimal::parse(value)) continue;
    widths.insert(value.size() - point);
    has_needless_zero = has_needless_zero || (value.ends_with('0') && value[point + 1] != '0');
  }
  return has_needless_zero && widths.size() > 1;
}

}  // namespace

std::optional<WrittenNumber> number_in_cell(std::string_view cell, DecimalMark mark) {
  if (std::optional<WrittenNumber> number = read_number(cell, mark)) return number;
  std::string rating = number_in_rating(cell);
  return rating.empty() ? std::nullopt : std::optional(WrittenNumber{std::move(rating)});
}

std::string text_key(std::string_view cell) {
  return '"' + (is_ascii(cell) ? ascii_lower_case(cell) : fold(cell));
}

std::string value_key(std::string_view cell, DecimalMark mark) {
  const std::optional<WrittenNumber> number = number_in_cell(cell, mark);
  if (!number) return text_key(cell);
  const Decimal value = Decimal::parse(number->plain).value_or(Decimal());
  if (value.is_whole()) return value.key();
  // Zeros at the end tell 2.10 from 2.1.
  const std::size_t zeros = number->plain.size() - 1 - number->plain.find_last_not_of('0');
  return value.key() + std::string(zeros, '_');
}

bool holds_versions(std::string_view column) {
  const std::string key = name_key(column);
  return key == "ver" || key.ends_with("release") || key.ends_with("build") ||
         std::ranges::any_of(
             std::array{"version", "versión", "versão", "firmware", "версия", "版本"},
             [&](const char* word) { return key.find(word) != key.npos; });
}

bool may_be_version(std::string_view cell) { return starts_with_number(without_v(cell)); }

bool is_plainly_version(std::string_view cell) {
  return may_be_version(cell) && std::ranges::count(cell, '.') > 1 &&
         !read_number(cell, DecimalMark::kAuto);
}

std::strong_ordering compare_versions(std::string_view one, std::string_view other) {
  one = without_v(one);
  other = without_v(other);
  while (starts_with_number(one) || starts_with_number(other)) {
    const std::string_view own = take_version_number(one);
    const std::string_view others = take_version_number(other);
    if (own != others) return std::pair(own.size(), own) <=> std::pair(others.size(), others);
  }
  // "3.0-beta" comes before "3.0".
  return std::pair(one.empty(), one) <=> std::pair(other.empty(), other);
}

void sort_values(std::string_view column, std::vector<std::string_view>& values) {
  if (holds_versions(column) || are_versions(values)) {
    std::ranges::sort(values, {}, [](auto value) { return std::pair(value.empty(), value); });
    const auto others = std::stable_partition(values.begin(), values.end(), may_be_version);
    std::stable_sort(values.begin(), others,
                     [](auto one, auto other) { return std::is_lt(compare_versions(one, other)); });
    return;
  }
  std::vector<std::tuple<bool, bool, Decimal, std::string_view>> keyed;
  keyed.reserve(values.size());
  for (const std::string_view value : values) {
    const auto number = number_in_cell(without_currency(value), DecimalMark::kAuto);
    keyed.emplace_back(value.empty(), !number,
                       Decimal::parse(number ? number->plain : "").value_or(Decimal()), value);
  }
  std::ranges::sort(keyed);
  std::ranges::transform(keyed, values.begin(), [](const auto& one) { return std::get<3>(one); });
}

Groups::Groups(std::string_view column, const Counts& reviews) {
  std::map<std::string, std::string_view> commonest;
  for (const auto& [spelling, count] : reviews) {
    std::string_view& best = commonest.try_emplace(value_key(spelling), spelling).first->second;
    if (count > reviews.at(best)) best = spelling;
  }
  for (const auto& [key, name] : commonest) names_.push_back(name);
  sort_values(column, names_);
  for (std::size_t place = 0; place < names_.size(); ++place) places_[names_[place]] = place;
  for (const auto& [spelling, count] : reviews) {
    places_.emplace(spelling, places_.at(commonest.at(value_key(spelling))));
  }
}

}  // namespace plaudit
