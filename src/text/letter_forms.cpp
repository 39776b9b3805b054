#include "text/letter_forms.h"

#include <unicode/uchar.h>

#include <utility>

#include "base/normalizers.h"
#include "text/characters.h"

namespace plaudit {
namespace {

/// Each of these letters is read as the one after them.
constexpr std::pair<std::u32string_view, char32_t> kLetterForms[] = {
    {U"ё", U'е'},
    {U"\u0622\u0623\u0625\u0671", 0x0627},        // Alef with madda, hamza or wasla.
    {U"\u0649\u06CC\u06D2\u06D3", 0x064A},        // Yeh: dotless, Persian and Urdu.
    {U"\u0629\u06C0\u06C1\u06C2\u06C3", 0x0647},  // Teh marbuta; Persian and Urdu heh.
    {U"\u06A9", 0x0643},                          // Persian kaf.
    {U"\u0640\u093C", 0},                         // Tatweel and nukta.
    {U"\u055B\u055C\u055E", 0},  // Armenian's signs of tone, which stand inside a word.
    {U"\u0901", 0x0902},         // Candrabindu.
    {U"\u0929", 0x0928},         // These three have the nukta built in.
    {U"\u0931", 0x0930},
    {U"\u0934", 0x0933},
};

bool is_greek(char32_t code) {
  return (code >= 0x370 && code < 0x400) || (code >= 0x1F00 && code < 0x2000);
}
bool is_cyrillic(char32_t code) { return code >= 0x400 && code < 0x530; }
bool is_hebrew_or_arabic(char32_t code) { return code >= 0x590 && code < 0x700; }

/// Folding has composed the letters that are spelled with an accent, such as "й" and "ѓ". An acute
/// or a grave that is left on Cyrillic shows stress.
bool is_optional_accent(char32_t code, char32_t letter) {
  if (code < 0x300 || code >= 0x370) return false;
  return is_greek(letter) || (is_cyrillic(letter) && code <= 0x301);
}

}  // namespace

char32_t base_letter(char32_t code) {
  icu::UnicodeString parts;
  const bool decomposes =
      canonical_forms().decomposed.getDecomposition(static_cast<UChar32>(code), parts) != 0;
  return decomposes ? parts.charAt(0) : code;
}

char32_t plain_form(char32_t code) {
  if (code < 0x370) return code;
  if (is_greek(code)) return base_letter(code);
  if (is_hebrew_or_arabic(code)) {
    const auto character = static_cast<UChar32>(code);
    if (u_charType(character) == U_NON_SPACING_MARK) return 0;
    if (u_isdigit(character)) return '0' + u_charDigitValue(character);
  }
  for (const auto& [forms, plain] : kLetterForms) {
    if (forms.find(code) != std::u32string_view::npos) return plain;
  }
  return code;
}

std::string plain_forms(std::string_view folded) {
  std::string plain;
  char32_t last = 0;
  for (std::size_t at = 0; at < folded.size();) {
    const auto [code, length] = read_code_point(folded, at);
    at += length;
    const char32_t form = plain_form(code);
    if ((form == 0 && code != 0) || is_optional_accent(code, last)) continue;
    append_utf8(last = form, plain);
  }
  return plain;
}

std::string without_latin_accents(std::string_view text) {
  constexpr char32_t kEndOfLatin = 0x250;
  std::string plain;
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, length] = read_code_point(text, at);
    at += length;
    append_utf8(code < kEndOfLatin ? base_letter(code) : code, plain);
  }
  return plain;
}

}  // namespace plaudit
