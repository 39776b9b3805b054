#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace plaudit::server {

/// Names and values in order, decoded as a form's are. Throws a Refusal at a malformed escape, and
/// at text that is not UTF-8 or holds a NUL.
std::vector<std::pair<std::string, std::string>> parse_query(std::string_view query);

/// Visible ASCII, which is safe in a header or a log, and which any URL decoder restores.
std::string percent_encoded(std::string_view text);

}  // namespace plaudit::server
