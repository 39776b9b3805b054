#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "input/byte_stream.h"

namespace plaudit {

bool is_utf8(std::string_view text);

/// The offset of the first byte that is not part of a UTF-8 character; the size if there is none.
std::size_t find_invalid_utf8(std::string_view text);

/// The cause to report for such a byte, in text that was decoded from `encoding`.
std::string invalid_text_cause(const std::string& encoding);

/// Drops a byte-order mark, and turns `bytes` into UTF-8 from the encoding that the mark or else
/// `encoding` names. What is not valid in that encoding comes out as invalid UTF-8, so that it is
/// reported with its line. Returns the encoding that is converted from: empty for UTF-8.
std::string decode(std::unique_ptr<Lookahead>& bytes, const std::string& encoding);

}  // namespace plaudit
