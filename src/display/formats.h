#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "display/rows.h"
#include "display/text_output.h"

// Each format writes nothing before its first row, so that an error comes alone.
namespace plaudit::display {

/// CSV or TSV, both quoted as in RFC 4180.
std::unique_ptr<RowTarget> delimited_rows(TextOutput& output, char separator, bool guards_formulas);

/// An object for each row, on a line of its own: in an array, or as JSON Lines.
std::unique_ptr<RowTarget> json_rows(TextOutput& output, bool in_array);

/// Aligned columns for people to read, fitted to the terminal. `tell` hears of any that do not fit.
std::unique_ptr<RowTarget> table_rows(TextOutput& output,
                                      std::function<void(std::string_view)> tell);

/// An integer or points, exactly.
void append_number(const Cell& cell, Column::Type type, std::string& out);

/// A bar that is so many eighths of a cell long.
std::string bar_of(long eighths);

}  // namespace plaudit::display
