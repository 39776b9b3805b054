#include "text/characters.h"

#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>

#include "base/normalizers.h"
#include "plaudit/error.h"
#include "text/letter_forms.h"

namespace plaudit {
namespace {

// An apostrophe in the wrong encoding turns into one of the last two.
constexpr std::u32string_view kApostrophes = U"'’´`＇‘‛′‵ʹʻʼʽˈˊˋ΄՚᾽᾿ꞌ｀\u0092\uFFFD";

// The ASCII marks, the line breaks, then the CJK, full-width, small, vertical and doubled forms.
constexpr std::u32string_view kClauseEnds =
    U".,;:!?()…\n\v\f\r\u0085\u2028\u2029"
    U"。、．，；：！？（）｡､﹐﹑﹒﹔﹕﹖﹗﹙﹚︐︑︒︓︔︕︖︙︵︶‼⁇⁈⁉";

// Beside Unicode's terminal punctuation. The last two are the Greek colon and the Armenian comma.
constexpr std::u32string_view kMoreClauseEnds = U"•¡¿\u0387\u055D";
constexpr std::u32string_view kHyphens = U"-‐‒–−－—―·\u1361";

constexpr std::array kScriptsWithoutSpaces = {USCRIPT_HAN,    USCRIPT_HIRAGANA, USCRIPT_KATAKANA,
                                              USCRIPT_THAI,   USCRIPT_LAO,      USCRIPT_KHMER,
                                              USCRIPT_MYANMAR};

constexpr char32_t kZeroWidthSpace = 0x200B;

icu::UnicodeString fold_utf16(icu::UnicodeString text) {
  // Before, so that a following accent composes; after, for the letters that only fold to these.
  text.findAndReplace(u"İ", u"i").findAndReplace(u"ı", u"i");
  UErrorCode status = U_ZERO_ERROR;
  text = case_folder().normalize(text, status);
  if (U_FAILURE(status)) throw Error(std::string("cannot fold text: ") + u_errorName(status));
  return text.findAndReplace(u"ı", u"i").findAndReplace(u"i\u0307", u"i");
}

CharacterKind kind_of(char32_t character) {
  const auto code = static_cast<UChar32>(character);
  const auto is_among = [&](std::u32string_view set) { return set.find(character) != set.npos; };
  if (is_among(kApostrophes)) return CharacterKind::kApostrophe;
  if (is_among(kHyphens)) return CharacterKind::kHyphen;
  if (is_among(kClauseEnds) || is_among(kMoreClauseEnds) ||
      u_hasBinaryProperty(code, UCHAR_TERMINAL_PUNCTUATION)) {
    return CharacterKind::kClauseEnd;
  }
  if (character == kZeroWidthSpace) return CharacterKind::kSeparator;

  const std::uint32_t category = U_GET_GC_MASK(code);
  // The half-width voicing marks are letters by category, but extend the letter before them.
  if ((category & (U_GC_M_MASK | U_GC_CF_MASK)) != 0 ||
      u_hasBinaryProperty(code, UCHAR_GRAPHEME_EXTEND)) {
    return CharacterKind::kMark;
  }
  if ((category & (U_GC_L_MASK | U_GC_NL_MASK)) != 0 && has_no_spaces(character)) {
    return CharacterKind::kLoneLetter;
  }
  if ((category & (U_GC_L_MASK | U_GC_N_MASK)) != 0) return CharacterKind::kLetter;

  // Unicode counts these three as emoji, but in reviews they are typography: "Jacuzzi™ tub".
  const bool is_legal_mark = character == U'©' || character == U'®' || character == U'™';
  if (!is_legal_mark && code >= 0x80 &&
      (u_hasBinaryProperty(code, UCHAR_EMOJI) ||
       (u_hasBinaryProperty(code, UCHAR_EXTENDED_PICTOGRAPHIC) && category == U_GC_CN_MASK))) {
    return CharacterKind::kEmoji;  // An unassigned pictograph is an emoji newer than this ICU.
  }
  const bool is_optional_sign = plain_form(character) != character && u_ispunct(code);
  return is_optional_sign ? CharacterKind::kMark : CharacterKind::kSeparator;
}

char32_t simple_fold_of(char32_t character) {
  const auto code = static_cast<UChar32>(character);
  const icu::UnicodeString folded = fold_utf16(icu::UnicodeString(code));
  const bool is_simple = folded.countChar32() == 1 && case_folder().hasBoundaryBefore(code);
  return is_simple ? folded.char32At(0) : 0;
}

}  // namespace

Character read_code_point(std::string_view text, std::size_t at) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data() + at);
  const auto available = static_cast<std::int32_t>(std::min<std::size_t>(text.size() - at, 4));
  std::int32_t length = 0;
  UChar32 code = 0;
  U8_NEXT_OR_FFFD(bytes, length, available, code);
  return {static_cast<char32_t>(code), static_cast<std::uint32_t>(length)};
}

void append_utf8(char32_t code, std::string& out) {
  std::array<std::uint8_t, 4> bytes{};
  std::size_t length = 0;
  U8_APPEND_UNSAFE(bytes, length, code);
  for (std::size_t at = 0; at < length; ++at) out.push_back(static_cast<char>(bytes[at]));
}

std::size_t count_code_points(std::string_view text) {
  // Sums that fit in a byte let the compiler count a whole vector of bytes at a time.
  constexpr std::size_t kBlock = 240;
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size(); at += kBlock) {
    std::uint8_t starts = 0;
    for (const char byte : text.substr(at, kBlock)) starts += (byte & 0xC0) != 0x80 ? 1 : 0;
    count += starts;
  }
  return count;
}

decltype(CharacterTraits::known_) CharacterTraits::known_;

std::uint32_t CharacterTraits::look_up(char32_t code) {
  constexpr std::uint32_t kIsKnown = 1U << 31;
  const char32_t folded = simple_fold_of(code);
  const bool is_hangul =
      u_getIntPropertyValue(static_cast<UChar32>(code), UCHAR_SCRIPT) == USCRIPT_HANGUL;
  const std::uint32_t bits = kIsKnown | static_cast<std::uint32_t>(kind_of(code)) << kKindShift |
                             plain_form(folded) | (folded != 0 ? kFoldsAlone : 0) |
                             (is_hangul ? kIsHangul : 0);
  known_[code].store(bits, std::memory_order_relaxed);
  return bits;
}

bool has_no_spaces(char32_t character) {
  const auto code = static_cast<UChar32>(character);
  // Letters that the kana share, such as the long-vowel mark, have no script of their own.
  if (uscript_hasScript(code, USCRIPT_KATAKANA)) return true;
  const auto script = static_cast<UScriptCode>(u_getIntPropertyValue(code, UCHAR_SCRIPT));
  return std::ranges::find(kScriptsWithoutSpaces, script) != kScriptsWithoutSpaces.end();
}

bool is_unsafe_to_show(char32_t code) {
  if (code < 0xA0) return code < 0x20 || code >= 0x7F;
  return code == 0x2028 || code == 0x2029 || u_hasBinaryProperty(code, UCHAR_BIDI_CONTROL) != 0;
}

UnicodeVersion unicode_version() {
  UnicodeVersion version{};
  u_getUnicodeVersion(version.data());
  return version;
}

[[gnu::noinline]] std::string fold_letters(std::string_view text) {
  return plain_forms(fold(text));
}

std::string fold(std::string_view text) {
  // Normalising sorts each run of marks in quadratic time. No language has runs this long, so they
  // are folded in pieces, as in Unicode's stream-safe format.
  constexpr int kLongestRunOfMarks = 30;

  if (std::ranges::all_of(text, [](char c) { return c >= 'a' && c <= 'z'; })) {
    return std::string(text);
  }
  std::string folded;
  icu::UnicodeString piece;
  int run = 0;
  for (std::size_t at = 0; at < text.size();) {
    const Character character = read_code_point(text, at);
    run = CharacterTraits::of(character.code).folds_alone() ? 0 : run + 1;
    // Pieces also end before a letter once they are long, because replacing moves their whole tail.
    if (run > kLongestRunOfMarks || (run == 0 && piece.length() > 256)) {
      fold_utf16(piece).toUTF8String(folded);
      piece.remove();
      run = 0;
    }
    piece.append(static_cast<UChar32>(character.code));
    at += character.length;
  }
  return fold_utf16(piece).toUTF8String(folded);
}

}  // namespace plaudit
