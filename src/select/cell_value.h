// When two cells are the same value, and which comes first. Conditions and groups both go by this.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "select/number.h"

namespace plaudit {

/// A number, or a rating such as "4.0 out of 5 stars".
std::optional<WrittenNumber> number_in_cell(std::string_view cell, DecimalMark mark);

/// Equal for text in any letter case, and for whole numbers such as 5, 5.0 and "5 stars". Other
/// numbers must end in as many zeros, since 2.1 and 2.10 may be versions.
std::string value_key(std::string_view cell, DecimalMark mark = DecimalMark::kAuto);
/// The same for a cell that is known to be no number.
std::string text_key(std::string_view cell);

/// By its name, such as "app_version".
bool holds_versions(std::string_view column);
/// Such as "2", "2.10", "v2.1.3" or "3.0-beta".
bool may_be_version(std::string_view cell);
/// Such as "2.1.3", which is no number.
bool is_plainly_version(std::string_view cell);
/// Number by number, so 2.9 is before 2.10, and 2.1 is the same as 2.1.0.
std::strong_ordering compare_versions(std::string_view one, std::string_view other);

/// Puts the distinct values of a column in order: numbers or versions, then text, then the empty
/// one.
void sort_values(std::string_view column, std::vector<std::string_view>& values);

/// The values of a column, in order. Those that are equal, such as "York" and "YORK" or 5 and 5.0,
/// are one, under the spelling with most reviews. The spellings must outlive it.
class Groups {
 public:
  using Counts = std::map<std::string_view, std::int64_t>;

  Groups(std::string_view column, const Counts& reviews);

  std::size_t place_of(std::string_view spelling) const { return places_.at(spelling); }
  std::string_view name(std::size_t place) const { return names_[place]; }
  bool joins_spellings() const { return names_.size() < places_.size(); }

 private:
  std::vector<std::string_view> names_;
  std::map<std::string_view, std::size_t> places_;
};

}  // namespace plaudit
