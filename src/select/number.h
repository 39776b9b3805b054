#pragma once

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

/// Without a sign such as $ at either end.
std::string_view without_currency(std::string_view cell);

}  // namespace plaudit
