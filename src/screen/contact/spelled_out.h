#pragma once

#include "screen/contact/plain_text.h"

namespace plaudit {

/// Puts back the signs and digits that were written out to get past a filter, as in
/// "anna (at) example (dot) com", "anna @ example . com" and "five five five 0123".
void restore_spelled_out(PlainText& text);

}  // namespace plaudit
