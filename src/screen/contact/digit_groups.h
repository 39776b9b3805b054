#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "text/words.h"

namespace plaudit {

struct DigitGroup {
  std::string_view digits;
  Span span;              ///< With its brackets, and its "+".
  char separator = 0;     ///< Before it: ' ', '-', '.', '/', or 0 for none.
  bool is_apart = false;  ///< A space comes before it, so another number may start here.
  bool has_plus = false;
  bool is_bracketed = false;

  std::size_t size() const { return digits.size(); }
  /// Of its first nine digits.
  int value() const;
  bool is_year() const { return size() == 4 && value() >= 1900 && value() < 2100; }
};

using DigitGroups = std::span<const DigitGroup>;

/// Reads the groups that follow each other from the digit at `at` in the bytes of a PlainText, as
/// in "+44 (0)20 7946-0958". They may be several numbers, or dates or prices.
void read_digit_groups(std::string_view text, std::size_t at, std::vector<DigitGroup>& groups);

std::size_t count_digits(DigitGroups groups);

}  // namespace plaudit
