#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace plaudit {

/// What a column of text asked for, going by its name. Under cons, "a better breakfast" is a
/// complaint and "nothing" is not.
enum class ColumnHeading : std::uint8_t { kNone, kPros, kCons };

/// For a name such as "Pros", "Negative_Review", "review.disliked" or "Nachteile".
ColumnHeading heading_of(std::string_view column_name);

/// Whether such a name is nearly always that of a count, as "likes" is.
bool is_count_of_votes(std::string_view column_name);
/// Whether it is of a text in some exports and of a figure in others, as "positive" is.
bool may_hold_figures(std::string_view column_name);

/// Those of a review's text columns. Past the first 32, a column has none.
class Headings {
 public:
  void set(std::size_t column, ColumnHeading heading) {
    if (column < kMostColumns) bits_ |= static_cast<std::uint64_t>(heading) << (2 * column);
  }
  ColumnHeading operator[](std::size_t column) const {
    return static_cast<ColumnHeading>(column < kMostColumns ? bits_ >> (2 * column) & 3 : 0);
  }

  /// As an index stores them: two bits for each column, the first lowest.
  std::uint64_t bits() const { return bits_; }
  static Headings of_bits(std::uint64_t bits) {
    Headings headings;
    headings.bits_ = bits;
    return headings;
  }

 private:
  static constexpr std::size_t kMostColumns = 32;

  std::uint64_t bits_ = 0;
};

}  // namespace plaudit
