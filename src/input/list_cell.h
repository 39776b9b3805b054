#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plaudit {

/// The trimmed members of a list as JSON or Python writes it: ["family", 'pets', 3]. Unset for any
/// other cell, and for a list that holds lists or objects.
std::optional<std::vector<std::string>> list_members(std::string_view cell);

}  // namespace plaudit
