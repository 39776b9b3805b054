#include "input/text_scan.h"

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <cstdint>

namespace plaudit {

std::string_view trimmed(std::string_view text) {
  const auto is_visible_ascii = [](unsigned char c) { return c > ' ' && c < 0x80; };
  if (text.empty() || (is_visible_ascii(text.front()) && is_visible_ascii(text.back()))) {
    return text;
  }
  const auto is_space = [](UChar32 c) { return c == 0xFEFF || (c > 0 && u_isUWhiteSpace(c) != 0); };
  UChar32 character = 0;
  while (!text.empty()) {
    std::size_t length = 0;
    U8_NEXT(text.data(), length, text.size(), character);
    if (!is_space(character)) break;
    text.remove_prefix(length);
  }
  while (!text.empty()) {
    const std::string_view tail = text.substr(text.size() - std::min<std::size_t>(text.size(), 4));
    auto start = static_cast<std::int32_t>(tail.size());
    U8_PREV(tail.data(), 0, start, character);
    if (!is_space(character)) break;
    text.remove_suffix(tail.size() - start);
  }
  return text;
}

std::string byte_count_text(std::size_t bytes) {
  if (bytes % (1 << 20) == 0) return fmt::format("{} MB", bytes >> 20);
  if (bytes % (1 << 10) == 0) return fmt::format("{} KB", bytes >> 10);
  return fmt::format("{} bytes", bytes);
}

}  // namespace plaudit
