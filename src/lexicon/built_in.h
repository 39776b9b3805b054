#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace plaudit {

/// The CSV text of a file in lexicons/, embedded when the library was built.
std::optional<std::string_view> built_in_lexicon(std::string_view name);

std::vector<std::string_view> built_in_lexicon_names();

}  // namespace plaudit
