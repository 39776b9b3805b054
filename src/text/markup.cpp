#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "text/characters.h"

namespace plaudit {
namespace {

constexpr char32_t kReplacementCharacter = 0xFFFD;

constexpr std::array<std::string_view, 5> kLineBreakTags = {"<br>", "<br/>", "<br />", "<p>",
                                                            "</p>"};

constexpr std::array<std::pair<std::string_view, char32_t>, 6> kNamedReferences = {{
    {"&quot;", '"'},
    {"&amp;", '&'},
    {"&lt;", '<'},
    {"&gt;", '>'},
    {"&apos;", '\''},
    {"&nbsp;", 0xA0},
}};

// Browsers read &#128; to &#159; as Windows-1252, and pages rely on it: "wasn&#146;t".
constexpr std::u16string_view kWindowsReferences =
    u"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ";
static_assert(kWindowsReferences.size() == 32);

bool starts_with_tag(std::string_view text, std::string_view tag) {
  return text.size() >= tag.size() &&
         std::equal(tag.begin(), tag.end(), text.begin(), [](char lower, char actual) {
           return actual == lower || (lower >= 'a' && actual == lower - 'a' + 'A');
         });
}

/// `text` starts with "&#".
Character read_numeric_reference(std::string_view text) {
  const bool hex = text.size() > 2 && (text[2] == 'x' || text[2] == 'X');
  const char* const text_end = text.data() + text.size();
  std::uint32_t code = 0;
  const auto [end, error] =
      std::from_chars(text.data() + (hex ? 3 : 2), text_end, code, hex ? 16 : 10);
  if (error == std::errc::invalid_argument || end == text_end || *end != ';') return {'&', 1};

  const auto length = static_cast<std::uint32_t>(end + 1 - text.data());
  if (code == 0 || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
    return {kReplacementCharacter, length};
  }
  if (code >= 0x80 && code < 0xA0) return {kWindowsReferences[code - 0x80], length};
  return {code, length};
}

}  // namespace

Character read_markup(std::string_view text) {
  if (text.front() == '<') {
    for (const std::string_view tag : kLineBreakTags) {
      if (starts_with_tag(text, tag)) return {'\n', static_cast<std::uint32_t>(tag.size())};
    }
    return {'<', 1};
  }
  if (text.starts_with("&#")) return read_numeric_reference(text);
  for (const auto& [reference, code] : kNamedReferences) {
    if (text.starts_with(reference)) return {code, static_cast<std::uint32_t>(reference.size())};
  }
  return {'&', 1};
}

}  // namespace plaudit
