#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace plaudit::display {

/// Text that is safe on a terminal. Control and bidirectional characters, and bytes that are not
/// UTF-8, become escapes such as \n, \x1b and \u202e.
std::string printable(std::string_view text);

/// How many terminal cells printable text takes.
std::size_t display_width(std::string_view text);

/// The longest start of printable text that fits in `width` cells.
std::string_view leading_cells(std::string_view text, std::size_t width);

/// Printable text that is wider than `width`, without its middle: long ids often differ only at
/// their ends.
std::string shortened(std::string_view text, std::size_t width);

/// Printable text as lines of at most `width` cells, which is 2 or more. Breaks at spaces if it
/// can.
std::vector<std::string_view> wrap(std::string_view text, std::size_t width);

/// Appends a JSON string, with its quotes, that is also safe on a terminal.
void append_json_string(std::string_view text, std::string& out);

/// Whether a spreadsheet would run this cell as a formula.
bool looks_like_formula(std::string_view text);

}  // namespace plaudit::display
