#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace plaudit {

/// One character of a text, with markup decoded: "&amp;" is '&' and "<br>" is '\n'.
struct Character {
  char32_t code;
  std::uint32_t length;  ///< In bytes of the original text.
};

/// Leaves markup as it is. `at` is less than text.size(). Bytes that are not UTF-8 are U+FFFD.
Character read_code_point(std::string_view text, std::size_t at);

/// The tag or reference that `text` starts with, or else its first byte, which is '<' or '&'.
Character read_markup(std::string_view text);

/// read_code_point(), with markup decoded.
inline Character read_character(std::string_view text, std::size_t at) {
  const auto byte = static_cast<unsigned char>(text[at]);
  if (byte >= 0x80) return read_code_point(text, at);
  return byte == '<' || byte == '&' ? read_markup(text.substr(at)) : Character{byte, 1};
}

void append_utf8(char32_t code, std::string& out);
inline std::string utf8_of(char32_t code) {
  std::string bytes;
  append_utf8(code, bytes);
  return bytes;
}

std::size_t count_code_points(std::string_view text);

enum class CharacterKind : std::uint8_t {
  kSeparator,
  kClauseEnd,
  kHyphen,      ///< Joins words or parts them, as read_token() tells by what follows.
  kApostrophe,  ///< The kinds after this one can be part of any word.
  kLetter,      ///< A letter or number of a script that has spaces.
  kLoneLetter,  ///< A letter of a script without spaces, so a word by itself.
  kMark,        ///< A mark or format character: goes on with a word, but starts none.
  kEmoji,
};

/// What the word rules need to know about a code point.
class CharacterTraits {
 public:
  static CharacterTraits of(char32_t code) {
    const std::uint32_t bits = known_[code].load(std::memory_order_relaxed);
    return CharacterTraits(bits != 0 ? bits : look_up(code));
  }

  CharacterKind kind() const { return static_cast<CharacterKind>(bits_ >> kKindShift & 7); }

  /// The folded form, if that is one code point whatever its neighbours; otherwise 0.
  char32_t simple_fold() const { return bits_ & ((1U << kKindShift) - 1); }

  /// Whether fold() can end one piece of a text before it, and start the next.
  bool folds_alone() const { return (bits_ & kFoldsAlone) != 0; }

  /// Whether two letters side by side are in one word. Korean writes its particles with no space,
  /// even after a Latin word, so Hangul joins only Hangul.
  bool joins(CharacterTraits other) const { return ((bits_ ^ other.bits_) & kIsHangul) == 0; }

 private:
  static constexpr int kKindShift = 21;
  static constexpr std::uint32_t kIsHangul = 1U << 24;
  static constexpr std::uint32_t kFoldsAlone = 1U << 25;

  explicit CharacterTraits(std::uint32_t bits) : bits_(bits) {}

  [[gnu::cold]] static std::uint32_t look_up(char32_t code);

  // Filled on demand, since asking ICU about every code point would slow each start. Threads that
  // race for an entry write the same value.
  static std::atomic<std::uint32_t> known_[0x110000];

  std::uint32_t bits_;
};

/// Whether its script is written without spaces between words.
bool has_no_spaces(char32_t character);

/// Whether it can move a terminal's cursor or reorder what is shown. Output shows such as escapes.
bool is_unsafe_to_show(char32_t code);

/// NFKC case folding, with the Turkish dotted and dotless i read as plain i.
std::string fold(std::string_view text);

/// How words are compared: fold(), and then the plain forms of text/letter_forms.h.
std::string fold_letters(std::string_view text);

/// Major, minor and update, and a zero: the Unicode version that characters' properties come from.
using UnicodeVersion = std::array<std::uint8_t, 4>;
UnicodeVersion unicode_version();

}  // namespace plaudit
