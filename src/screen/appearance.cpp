#include "screen/appearance.h"

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/uspoof.h>

#include <string>
#include <string_view>
#include <vector>

#include "base/normalizers.h"
#include "plaudit/error.h"
#include "text/characters.h"

namespace plaudit {
namespace {

void check(UErrorCode status) {
  if (U_FAILURE(status)) throw Error(fmt::format("ICU failed: {}", u_errorName(status)));
}

// Marks that belong to one script, such as Thai vowels, are part of the spelling. So are the
// voicing marks of kana, though two scripts share them.
bool is_accent(UChar32 code) {
  UErrorCode status = U_ZERO_ERROR;
  return uscript_getScript(code, &status) == USCRIPT_INHERITED && code != 0x3099 && code != 0x309A;
}

std::u32string without_accents(const icu::UnicodeString& text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeString parts = canonical_forms().decomposed.normalize(text, status);
  icu::UnicodeString bare;
  for (std::int32_t at = 0; at < parts.length(); at = parts.moveIndex32(at, 1)) {
    if (!is_accent(parts.char32At(at))) bare.append(parts.char32At(at));
  }
  bare = canonical_forms().composed.normalize(bare, status);
  check(status);
  std::u32string letters;
  for (std::int32_t at = 0; at < bare.length(); at = bare.moveIndex32(at, 1)) {
    letters += static_cast<char32_t>(bare.char32At(at));
  }
  return letters;
}

// The character that stands for all that are confusable with this one; 0 if it takes several.
char32_t prototype(UChar32 code) {
  static const icu::LocalUSpoofCheckerPointer checker = [] {
    UErrorCode status = U_ZERO_ERROR;
    icu::LocalUSpoofCheckerPointer opened(uspoof_open(&status));
    check(status);
    return opened;
  }();
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeString skeleton;
  uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, icu::UnicodeString(code), skeleton,
                                  &status);
  check(status);
  const std::u32string letters = without_accents(skeleton);
  return letters.size() == 1 ? u_tolower(static_cast<UChar32>(letters[0])) : 0;
}

// Small capitals and letters in black circles or squares have no normal form and few confusables.
// Only their names, such as LATIN LETTER SMALL CAPITAL A, say which letter they are.
char32_t named_latin_letter(UChar32 code) {
  std::array<char, 128> buffer{};
  UErrorCode status = U_ZERO_ERROR;
  u_charName(code, U_UNICODE_CHAR_NAME, buffer.data(), buffer.size() - 1, &status);
  const std::string_view name = buffer.data();
  if (name.find("LATIN") == std::string_view::npos) return 0;
  const std::string_view start = name.substr(0, name.size() - 1);
  return start.ends_with("CAPITAL ") || start.ends_with("LETTER ") ? u_tolower(name.back()) : 0;
}

char32_t look_alike_of(UChar32 code, UChar32 letter) {
  if (letter == U'€') return 'e';
  // Cyrillic "м" is confusable only with a small capital, but its own capital is with "M". The
  // prototype of every upright stroke is "l", so the dotted "і" has to speak for "І".
  const char32_t as_written = prototype(code);
  const char32_t folded = prototype(letter);
  if (as_written == 'l' && folded == 'i') return folded;
  for (const char32_t other : {as_written, folded, prototype(u_toupper(letter))}) {
    if (other < 0x80 && u_isalnum(static_cast<UChar32>(other))) return other;
  }
  return folded >= 0x80 && folded != static_cast<char32_t>(letter) ? folded : 0;
}

Appearance work_out(char32_t code) {
  if (CharacterTraits::of(code).kind() == CharacterKind::kApostrophe) return {{'\''}};
  std::string bytes;
  append_utf8(code, bytes);
  const std::u32string letters = without_accents(icu::UnicodeString::fromUTF8(fold_letters(bytes)));
  Appearance appearance;
  const bool is_word_sign = letters.size() > 1 && !u_isalpha(static_cast<UChar32>(code));  // "™"
  if (is_word_sign || letters.size() > appearance.letters.size()) return {{code}};
  letters.copy(appearance.letters.data(), letters.size());
  if (letters.size() != 1 || letters[0] < 0x80) return appearance;

  const auto letter = static_cast<UChar32>(letters[0]);
  if (const char32_t named = named_latin_letter(letter)) return {{named}};
  appearance.look_alike = look_alike_of(static_cast<UChar32>(code), letter);
  return appearance;
}

}  // namespace

Appearance appearance_of(char32_t code) {
  struct Answer {
    char32_t code = 0;
    Appearance appearance;
  };
  // Large enough for no two common Han characters to share a place.
  thread_local std::vector<Answer> answers(std::size_t{1} << 15);
  Answer& answer = answers[code % answers.size()];
  if (answer.code != code) answer = {code, work_out(code)};
  return answer.appearance;
}

}  // namespace plaudit
