#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "match/text_matcher.h"
#include "select/decimal.h"
#include "select/number.h"

namespace plaudit {

/// One `COLUMN OP VALUE`. Immutable.
class Condition {
 public:
  /// Throws, with examples, if it is malformed.
  explicit Condition(std::string_view written, DecimalMark mark = DecimalMark::kAuto);

  const std::string& written() const { return written_; }
  const std::string& column() const { return column_; }
  /// Such as `stars is at most 2`.
  std::string in_words() const;

  /// Whether a cell that passes the test below fails the condition, as with != and !~.
  bool is_inverted() const {
    return operator_ == Operator::kIsNot || operator_ == Operator::kLacks;
  }

  /// Whether this is a != whose value may have been meant as a list, or as further conditions.
  bool may_be_several() const {
    return operator_ == Operator::kIsNot && std::ranges::any_of(values_, [](const auto& value) {
             return value.find_first_of(",;&=<>~ ") != std::string::npos;
           });
  }

  /// The same condition, as it is written for another column.
  std::string on_column(std::string_view column) const;

  /// For = and !=, as written.
  const std::vector<std::string>& values() const { return values_; }
  /// Whether one is empty and has no quotes, as when a script's variable is not set.
  bool has_bare_empty_value() const { return has_bare_empty_value_; }
  /// Whether the cell is written here whole, but is read as several values for lack of quotes.
  bool splits(std::string_view cell) const;

  /// Whether a trimmed cell, which is no id, passes. RowPicker is quicker for many.
  bool holds(std::string_view cell) const;

  // Each condition has one of these three tests. Cells are trimmed.

  /// For ~ and !~: the test is whether any term matches.
  const TextMatcher* terms() const { return terms_.get(); }

  /// One of those terms as it was written.
  std::string_view spelling(std::uint32_t term) const { return values_[term_values_[term]]; }

  bool is_range() const { return operator_ >= Operator::kBelow; }
  struct RangeTest {
    bool is_readable = false;
    bool holds = false;
    DecimalMark shown = DecimalMark::kAuto;  ///< As in WrittenNumber.
    bool depends_on_mark = false;            ///< The cell's other reading has the other outcome.
  };
  RangeTest test_range(std::string_view cell) const;

  /// A list such as ["family", "pets"] is each of its members.
  bool is_a_value(std::string_view cell, bool is_id) const;

 private:
  enum class Operator { kIs, kIsNot, kHas, kLacks, kBelow, kAtMost, kAbove, kAtLeast };

  void read_values(std::string_view text);
  void read_bound(std::string_view symbol);
  bool is_in_range(std::strong_ordering order) const;
  void read_terms(std::string_view text);
  [[noreturn]] void refuse(std::string_view cause) const;

  std::string written_;
  std::string column_;
  Operator operator_ = Operator::kIs;
  std::vector<std::string> values_;  // As written.
  std::vector<std::size_t> term_values_;
  std::string test_;  // All after the column.
  std::string list_;  // The values as written, with a | at each end.
  bool has_bare_empty_value_ = false;
  StringTable ids_;
  StringTable keys_;  // By value_key().
  bool has_numbers_ = false;
  DecimalMark mark_;
  std::optional<Decimal> bound_;              // Of a range, unless that is one of versions.
  std::optional<std::uint64_t> whole_bound_;  // The same, if it is digits alone.
  std::shared_ptr<const TextMatcher> terms_;
};

}  // namespace plaudit
