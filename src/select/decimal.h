#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace plaudit {

/// A number in a cell. It compares exactly at any length, since keys of 19 digits are numbers too.
class Decimal {
 public:
  /// Reads "4", "-0.5", "4,5" or "1e3".
  static std::optional<Decimal> parse(std::string_view text);

  bool is_whole() const { return exponent_ >= std::ssize(digits_); }
  /// Equal just if the numbers are.
  std::string key() const {
    return (sign_ < 0 ? "-" : "+") + digits_ + '^' + std::to_string(exponent_);
  }

  friend bool operator==(const Decimal&, const Decimal&) = default;
  std::strong_ordering operator<=>(const Decimal& other) const;

 private:
  // The value is sign_ × 0.digits_ × 10^exponent_, with no zero at either end of the digits.
  int sign_ = 0;
  std::int64_t exponent_ = 0;
  std::string digits_;
};

}  // namespace plaudit
