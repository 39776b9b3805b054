#pragma once

#include <string_view>

namespace plaudit {

/// False only if the text has no undisguised contact. It reads the raw bytes, a vector at a time,
/// and rules out most reviews. Under the plain kernel it rules out none.
bool may_have_contact(std::string_view text);

}  // namespace plaudit
