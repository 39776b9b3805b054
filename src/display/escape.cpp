#include "display/escape.h"

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>

#include "text/characters.h"

namespace plaudit::display {
namespace {

/// Moves `at` past one code point and returns it, or a negative number for bytes that are not
/// UTF-8.
UChar32 next_code(std::string_view text, std::size_t& at) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 code = 0;
  U8_NEXT(bytes, at, text.size(), code);
  return code;
}

bool is_unsafe(UChar32 code) { return code < 0 || is_unsafe_to_show(code); }

/// The escapes that JSON and C share; empty for other characters.
std::string_view short_escape(UChar32 code) {
  return code == '\n' ? "\\n" : code == '\r' ? "\\r" : code == '\t' ? "\\t" : "";
}

std::size_t cells_of(UChar32 code) {
  if (code < 0x300) return 1;
  if ((U_GET_GC_MASK(code) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) return 0;
  const int width = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

bool is_plain_number(std::string_view text) {
  const auto take = [&](std::string_view letters, std::size_t most) {
    const std::size_t count = std::min({text.find_first_not_of(letters), text.size(), most});
    text.remove_prefix(count);
    return count > 0;
  };
  const auto take_digits = [&] { return take("0123456789", text.size()); };
  take("+-", 1);
  const bool has_whole = take_digits();
  const bool has_fraction = take(".,", 1) && take_digits();
  if (!has_whole && !has_fraction) return false;
  if (!take("eE", 1)) return text.empty();
  take("+-", 1);
  return take_digits() && text.empty();
}

}  // namespace

std::string printable(std::string_view text) {
  std::string out;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    const UChar32 code = next_code(text, at);
    const std::string_view bytes = text.substr(start, at - start);
    if (!is_unsafe(code)) {
      out += bytes;
    } else if (!short_escape(code).empty()) {
      out += short_escape(code);
    } else if (code >= 0x80) {
      out += fmt::format("\\u{:04x}", code);
    } else {
      for (const char byte : bytes) {
        out += fmt::format("\\x{:02x}", static_cast<std::uint8_t>(byte));
      }
    }
  }
  return out;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (std::size_t at = 0; at < text.size();) width += cells_of(next_code(text, at));
  return width;
}

std::string_view leading_cells(std::string_view text, std::size_t width) {
  for (std::size_t at = 0, used = 0; at < text.size();) {
    const std::size_t start = at;
    used += cells_of(next_code(text, at));
    if (used > width) return text.substr(0, start);
  }
  return text;
}

std::string shortened(std::string_view text, std::size_t width) {
  const std::string_view head = leading_cells(text, (width - 1) / 2);
  const std::size_t tail_width = width - 1 - display_width(head);
  std::string_view tail = text.substr(leading_cells(text, display_width(text) - tail_width).size());
  // The cut may have fallen inside a wide character.
  if (display_width(tail) > tail_width) tail.remove_prefix(leading_cells(tail, 2).size());
  return fmt::format("{}…{}", head, tail);
}

std::vector<std::string_view> wrap(std::string_view text, std::size_t width) {
  std::vector<std::string_view> lines;
  for (std::string_view line; (line = leading_cells(text, width)).size() < text.size();) {
    const std::size_t space = text.rfind(' ', line.size());
    const bool at_space = space != text.npos && space > 0;
    lines.push_back(at_space ? text.substr(0, space) : line);
    text.remove_prefix(at_space ? space + 1 : line.size());
  }
  lines.push_back(text);
  return lines;
}

void append_json_string(std::string_view text, std::string& out) {
  out += '"';
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    const UChar32 code = next_code(text, at);
    if (code != '"' && code != '\\' && !is_unsafe(code)) continue;
    out += text.substr(copied, start - copied);
    copied = at;
    if (code == '"' || code == '\\') {
      out += {'\\', static_cast<char>(code)};
    } else if (!short_escape(code).empty()) {
      out += short_escape(code);
    } else {
      out += fmt::format("\\u{:04x}", code < 0 ? 0xFFFD : code);
    }
  }
  out += text.substr(copied);
  out += '"';
}

bool looks_like_formula(std::string_view text) {
  if (text.starts_with('\t') || text.starts_with('\r')) return true;
  // Spreadsheets can trim a cell as they import it, and read full-width signs as plain ones.
  std::size_t at = 0;
  while (at < text.size() && static_cast<std::uint8_t>(text[at]) <= ' ') ++at;
  if (at == text.size()) return false;
  text.remove_prefix(at);
  at = 0;
  switch (next_code(text, at)) {
    case U'=':
    case U'+':
    case U'-':
    case U'@':
    case U'＝':
    case U'＋':
    case U'－':
    case U'＠':
      return !is_plain_number(text);
    default:
      return false;
  }
}

}  // namespace plaudit::display
