#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "plaudit/selection.h"

namespace plaudit {

/// A number as people write it: "4,5", "12,250.50", "1 500" or "1e3".
struct WrittenNumber {
  std::string plain;  ///< As Decimal::parse() takes it. Zeros at its end are kept.
  /// The decimal mark that it shows its writer to use, if any.
  DecimalMark shown = DecimalMark::kAuto;
  /// Set if it has one mark, before three digits, and nobody has said what that is. `plain` then
  /// takes a comma to mark thousands, and a point decimals. This is the other reading.
  std::string otherwise;
};

std::optional<WrittenNumber> read_number(std::string_view cell, DecimalMark mark);

/// Empty unless it is digits alone, and few enough. Most cells are, and need no read_number().
inline std::optional<std::uint64_t> number_of_digits(std::string_view cell) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), number);
  return error == std::errc() && end == cell.data() + cell.size() ? std::optional(number)
                                                                  : std::nullopt;
}

/// Without a sign such as $ at either end.
std::string_view without_currency(std::string_view cell);

}  // namespace plaudit
