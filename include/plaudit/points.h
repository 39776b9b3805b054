#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace plaudit {

/// A weight or a sum of weights, exact to six decimal places.
struct Points {
  static constexpr std::int64_t kScale = 1'000'000;

  std::int64_t millionths = 0;

  static constexpr Points whole(std::int64_t points) { return {points * kScale}; }

  /// Reads "3", "-0.25" or "1e-3", rounding half away from zero at the sixth decimal place.
  /// Empty if the text is not a number or is out of range.
  static std::optional<Points> parse(std::string_view text);

  /// The shortest exact form: "3", "-0.25".
  std::string to_string() const;
  double to_double() const { return static_cast<double>(millionths) / kScale; }

  friend constexpr auto operator<=>(const Points&, const Points&) = default;
};

}  // namespace plaudit
