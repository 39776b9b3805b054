#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "text/words.h"

namespace plaudit {

/// A text with one byte for each character, so that the detectors can read it in either direction
/// and need know nothing of markup or Unicode.
class PlainText {
 public:
  static constexpr char kForeignLetter = '\x01';  ///< Beyond ASCII, in a script with spaces.
  static constexpr char kOther = '\x02';
  static constexpr char kNothing = '\0';  ///< Past either end; never in the text.

  /// Any space is ' ', any dash '-' and any currency sign '$'. With `disguised`, a look-alike is
  /// its ASCII character, and an invisible one is kNothing.
  static char byte_for(char32_t code, bool disguised);

  /// A domain's ending in another script becomes an ASCII one of the same kind.
  void assign(std::string_view text, bool disguised);

  std::string_view bytes() const { return bytes_; }
  /// The same stretch, which is not empty, in the original text.
  Span original(Span span) const { return {offset_of(span.begin), offset_of(span.end)}; }

  /// A stretch that stands for one character, as " (at) " does.
  struct Edit {
    Span span;
    char byte;
  };
  /// They ascend and do not overlap.
  void apply(const std::vector<Edit>& edits);

 private:
  /// From `plain` on, bytes answer one for one to those from `original` on.
  struct Shift {
    std::uint32_t plain;
    std::uint32_t original;
  };

  std::size_t offset_of(std::size_t at) const;

  std::string bytes_;
  std::vector<Shift> shifts_;
};

/// What the detectors ask of such bytes.
namespace plain {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_small(char c) { return c >= 'a' && c <= 'z'; }
inline bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
inline bool is_ascii_letter(char c) { return is_small(static_cast<char>(c | 0x20)); }
inline bool is_letter(char c) { return is_ascii_letter(c) || c == PlainText::kForeignLetter; }
inline bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }
inline char to_small(char c) { return is_capital(c) ? static_cast<char>(c | 0x20) : c; }
inline bool is_any(char c, std::string_view set) { return std::ranges::count(set, c) > 0; }

/// A place before the start wraps around, and so is past the end too.
inline char peek(std::string_view text, std::size_t at) {
  return at < text.size() ? text[at] : PlainText::kNothing;
}

template <class Test>
std::size_t skip(std::string_view text, std::size_t at, Test test) {
  while (at < text.size() && test(text[at])) ++at;
  return at;
}

/// skip(), for where most bytes pass. If `test` has no branch, compilers test a block at a time.
template <class Test>
std::size_t skip_far(std::string_view text, std::size_t at, Test test) {
  constexpr std::size_t kBlock = 16;
  for (; at + kBlock <= text.size(); at += kBlock) {
    unsigned char failures = 0;
#pragma GCC unroll 1
    for (std::size_t i = 0; i < kBlock; ++i) failures |= test(text[at + i]) ? 0 : 1;
    if (failures != 0) break;
  }
  return skip(text, at, test);
}

template <class Test>
std::size_t skip_back(std::string_view text, std::size_t at, std::size_t limit, Test test) {
  while (at > limit && test(text[at - 1])) --at;
  return at;
}

/// Where to stop looking back, so that time stays linear.
inline std::size_t at_most_before(std::size_t at, std::size_t reach) {
  return at - std::min(at, reach);
}

inline bool equals(std::string_view word, std::string_view small) {
  return std::ranges::equal(word, small, {}, to_small);
}

/// In any letter case. `list` has a space before and after each of its small words.
inline bool is_listed(std::string_view word, std::string_view list) {
  if (word.empty() || word.size() > list.size()) return false;
  std::string key(1, ' ');
  for (const char c : word) key += to_small(c);
  return list.find(key += ' ') != std::string_view::npos;
}

}  // namespace plain
}  // namespace plaudit
