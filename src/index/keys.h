#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "index/draft.h"

namespace plaudit::index {

/// What a trimmed key or cell is compared as: empty for one such as NULL or #REF!, and 7 for the
/// 7.0 that pandas writes.
std::string_view compared_value(std::string_view cell);

/// Whether the key is plainly a float's form of a longer number, such as 1.23457E+18.
bool is_rounded_key(std::string_view key);

/// Whether it has more digits than a spreadsheet keeps.
bool is_long_number(std::string_view key);
/// Whether it also ends in zeros where those would be lost, as 123456789012345000 does.
bool may_be_rounded(std::string_view key);

/// compared_value(), or empty if the key may be rounded and its input has no long one that is not.
std::string_view trusted_key(std::string_view cell, const InputInfo& input);

struct Replacements {
  std::uint64_t replaced = 0;
  std::uint64_t keyless = 0;  ///< Among the new reviews.
  /// The least key that a new review shares with a review of another entity; empty if none.
  std::string shared_key;
};

/// Marks as dead each review whose key and entity a later row has. With `across_entities`, the key
/// is enough.
Replacements replace_by_key(Draft& draft, bool across_entities, const RunOptions& run);

}  // namespace plaudit::index
