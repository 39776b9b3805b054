// The parts that the views for people share.
#pragma once

#include <string>
#include <string_view>

#include "display/text_output.h"
#include "select/entity_table.h"

namespace plaudit::display {

/// 80 columns, or what a terminal has.
std::size_t page_width(const TextOutput& output);

/// Users' text, in exactly so many cells.
std::string fitted(std::string_view text, std::size_t width);

/// The entity's name and id. `entities` may be null.
std::string label_for(std::string_view id, const EntityTable* entities);

void write_line(std::string line, TextOutput& output);
/// Escapes and wraps users' text. `style` may be empty.
void write_indented(std::string_view text, std::size_t indent, std::string_view style,
                    TextOutput& output);

}  // namespace plaudit::display
