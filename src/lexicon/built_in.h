#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plaudit/lexicon.h"
#include "plaudit/policy.h"

namespace plaudit {

/// The CSV text of a file in lexicons/, embedded when the library was built.
std::optional<std::string_view> built_in_lexicon(std::string_view name);

std::vector<std::string_view> built_in_lexicon_names();

/// Whether a path means the built-in list of that name. A file comes first.
bool means_built_in(const std::string& path);

/// These read a built-in list of their kind, and are empty for any other name. They check nothing,
/// since a list is read at each start. tests/lexicon compares them with the readers of users'
/// files.
std::vector<Lexicon::Entry> built_in_entries(std::string_view name);
std::vector<Rule> built_in_rules(std::string_view name);

}  // namespace plaudit
