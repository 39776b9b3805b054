#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "text/characters.h"
#include "text/words.h"

namespace plaudit {

/// One visible letter or sign of a text, with its accents.
struct Glyph {
  enum class Kind : std::uint8_t {
    kLetter,
    kDigit,
    kLoneLetter,  ///< Of a script without spaces.
    kEmoji,
    kSign,   ///< A space, punctuation or a symbol. Some can stand for a letter.
    kBreak,  ///< A line break, or either end of the text.
  };

  char32_t letter = 0;  ///< As in Appearance.
  char32_t look_alike = 0;
  Span span;
  Kind kind = Kind::kBreak;
  bool ends_clause = true;
  bool is_joined = false;  ///< In one word with the glyph before.

  bool is_letter_or_digit() const { return kind <= Kind::kDigit; }
  bool is_in_word() const { return kind <= Kind::kEmoji; }
};

/// Reads a text as glyphs, on demand, with markup decoded and invisible characters left out.
class GlyphReader {
 public:
  /// How far from the current glyph one may look, either way.
  static constexpr int kReach = 14;

  explicit GlyphReader(std::string_view text) : text_(text) {}

  /// Moves to the next glyph, at first to the first. False after the last.
  bool advance() {
    ++current_;
    return (*this)[0].span.begin < text_.size();
  }

  /// Counted from the current glyph.
  const Glyph& operator[](int offset) {
    const std::size_t index = current_ + offset;
    while (index >= count_) read();
    return ring_[index % ring_.size()];
  }

  /// Whether nothing after the current glyph has been read.
  bool can_skip() const { return current_ + 1 == count_; }
  std::size_t position() const { return at_; }
  /// Goes on from a later byte, as from the start of a line.
  void skip_to(std::size_t position);

 private:
  void read();
  void read_any_character();
  Glyph& add_glyph(Span span);
  void push(char32_t letter, Span span, CharacterKind kind);
  void take_in_invisibles();
  bool ends_contraction() const;
  Glyph& last() { return ring_[(count_ - 1) % ring_.size()]; }

  std::string_view text_;
  std::size_t at_ = 0;
  bool follows_invisible_space_ = false;
  std::array<Glyph, 32> ring_;
  std::size_t count_ = ring_.size();
  std::size_t current_ = count_ - 1;
};

}  // namespace plaudit
