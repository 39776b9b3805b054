#include "select/number.h"

#include <algorithm>
#include <array>

#include "base/split.h"
#include "input/text_scan.h"
#include "select/decimal.h"

namespace plaudit {
namespace {

/// Such as "1,500,000", or "15,00,000" as in India.
bool is_grouped(std::string_view whole, char mark) {
  const std::vector<std::string_view> groups = split(whole, mark);
  if (groups.size() < 2 || groups[0].empty() || groups[0].size() > 3 || whole[0] == '0') {
    return false;
  }
  return whole.back() != mark && groups.back().size() == 3 &&
         std::all_of(groups.begin() + 1, groups.end(), [&](std::string_view group) {
           return group.size() == 3 || (group.size() == 2 && mark == ',');
         });
}

std::string without(std::string text, char mark) {
  std::erase(text, mark);
  return text;
}

/// Each kind of space or apostrophe that can mark thousands becomes a plain space.
std::string with_plain_spaces(std::string_view cell) {
  std::string text(cell);
  for (const std::string_view mark : {"'", "’", "\u00A0", "\u202F", "\u2009"}) {
    for (std::size_t at = 0; (at = text.find(mark, at)) != text.npos;) {
      text.replace(at, mark.size(), " ");
    }
  }
  return text;
}

/// For a number with no sign.
std::optional<WrittenNumber> read_digits(std::string_view cell, DecimalMark given) {
  using enum DecimalMark;
  if (cell.find_first_not_of("0123456789") == cell.npos) return WrittenNumber{std::string(cell)};
  std::string text = with_plain_spaces(cell);
  const std::size_t last = text.find_last_of(".,");
  if (last == text.npos) {
    return WrittenNumber{is_grouped(text, ' ') ? without(text, ' ') : text};
  }
  const char mark = text[last];
  const DecimalMark own = mark == '.' ? kPoint : kComma;
  const std::string whole = text.substr(0, last);
  const std::string fraction = '.' + text.substr(last + 1);
  if (whole.find(mark) != whole.npos) {
    if (!is_grouped(text, mark)) return std::nullopt;
    return WrittenNumber{without(text, mark), own == kPoint ? kComma : kPoint};
  }
  if (const std::size_t first = whole.find_first_of("., "); first != whole.npos) {
    if (!is_grouped(whole, whole[first])) return std::nullopt;
    return WrittenNumber{without(whole, whole[first]) + fraction, own};
  }
  if (!is_grouped(text, mark) || fraction.find_first_of("eE") != fraction.npos) {
    return WrittenNumber{whole + fraction, own};
  }
  WrittenNumber number{.plain = whole + fraction, .otherwise = without(text, mark)};
  if (own != (given == kAuto ? kPoint : given)) std::swap(number.plain, number.otherwise);
  if (given != kAuto) number.otherwise.clear();
  return number;
}

}  // namespace

std::optional<WrittenNumber> read_number(std::string_view cell, DecimalMark mark) {
  const std::size_t start = cell.find_first_of("0123456789.,");
  constexpr std::size_t kLongestSign = std::string_view("−").size();
  if (start > kLongestSign) return std::nullopt;
  std::optional<WrittenNumber> number = read_digits(cell.substr(start), mark);
  if (!number) return std::nullopt;
  number->plain.insert(0, cell.substr(0, start));
  if (!number->otherwise.empty()) number->otherwise.insert(0, cell.substr(0, start));
  return Decimal::parse(number->plain) ? number : std::nullopt;
}

std::string_view without_currency(std::string_view cell) {
  if (is_ascii(cell) && cell.find('$') == cell.npos) return cell;
  constexpr auto kSigns =
      std::to_array<std::string_view>({"R$", "$", "€", "£", "¥", "₹", "₩", "₽", "₺", "₫", "zł"});
  for (const std::string_view sign : kSigns) {
    if (cell.starts_with(sign)) return trimmed(cell.substr(sign.size()));
    if (cell.ends_with(sign)) return trimmed(cell.substr(0, cell.size() - sign.size()));
  }
  return cell;
}

}  // namespace plaudit
