#pragma once

#include <string_view>

namespace plaudit {

/// What a text may have. Each is false only if it has no such contact without a disguise.
struct PossibleContacts {
  bool addresses = true;
  bool numbers = true;
};

/// Reads raw bytes or those of a PlainText, a vector at a time, and rules out most reviews. Under
/// the plain kernel it rules out nothing.
PossibleContacts possible_contacts(std::string_view text);

}  // namespace plaudit
