#pragma once

#include <string>
#include <string_view>

namespace plaudit {

/// Text as dates are read: in lower case, with no accents, and with ASCII digits and punctuation.
/// The signs for year, month and day of Chinese, Japanese and Korean stand as words.
std::string plain_date_text(std::string_view text);

/// From 1; 0 if it is no month in any of the reader's languages. `name` is plain_date_text().
int month_named(std::string_view name);

}  // namespace plaudit
