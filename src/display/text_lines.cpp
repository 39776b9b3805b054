#include "display/text_lines.h"

#include <fmt/format.h>

#include <algorithm>

#include "display/escape.h"
#include "display/formats.h"

namespace plaudit::display {

std::size_t page_width(const TextOutput& output) {
  return output.is_terminal() ? std::clamp<std::size_t>(output.width(), 50, 110) : 80;
}

std::string fitted(std::string_view text, std::size_t width) {
  std::string shown = printable(text);
  if (display_width(shown) > width) shown = shortened(shown, width);
  return shown.append(width - display_width(shown), ' ');
}

std::string label_for(std::string_view id, const EntityTable* entities) {
  const std::string_view name = entities != nullptr ? entities->name_of(id) : "";
  return name.empty() ? std::string(id) : fmt::format("{} ({})", name, id);
}

void write_line(std::string line, TextOutput& output) {
  line.erase(line.find_last_not_of(' ') + 1);
  output.write(line + '\n');
}

void write_indented(std::string_view text, std::size_t indent, std::string_view style,
                    TextOutput& output) {
  const std::string shown = printable(text);
  for (const std::string_view line : wrap(shown, page_width(output) - indent)) {
    write_line(
        std::string(indent, ' ') + (style.empty() ? std::string(line) : output.styled(line, style)),
        output);
  }
}

}  // namespace plaudit::display
