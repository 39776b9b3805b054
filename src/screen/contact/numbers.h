#pragma once

#include <string_view>
#include <vector>

#include "screen/contact/contact.h"

namespace plaudit {

/// Appends the phone and card numbers in the bytes of a PlainText, from left to right. With
/// `disguised`, digits may stand one by one.
void find_numbers(std::string_view text, ContactKinds kinds, bool disguised,
                  std::vector<Contact>& found);

}  // namespace plaudit
