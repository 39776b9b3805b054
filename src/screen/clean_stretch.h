#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "text/characters.h"
#include "text/words.h"

namespace plaudit {

/// Turns ascending byte offsets of one text into code point offsets, reading each byte once.
class CodePointCounter {
 public:
  explicit CodePointCounter(std::string_view text) : text_(text) {}

  std::size_t before(std::size_t byte) {
    count_ += count_code_points(text_.substr(byte_, byte - byte_));
    byte_ = byte;
    return count_;
  }

 private:
  std::string_view text_;
  std::size_t byte_ = 0;
  std::size_t count_ = 0;
};

/// Measures the longest stretch of a text that holds no whole hit, in code points.
///
/// A stretch cannot be lengthened when it starts just after the first character of one hit and
/// stops just before the last character of another. So only those stretches are measured.
class CleanStretch {
 public:
  explicit CleanStretch(std::string_view text) : begins_(text), ends_(text) {}

  /// Hits come in the order of their ends. Of those with one end, only the shortest matters.
  void add(Span hit) {
    if (hit.begin < first_byte_) return;  // It holds an earlier hit.
    longest_ = std::max(longest_ + first_ + 1, ends_.before(hit.end)) - first_ - 1;
    first_ = begins_.before(hit.begin) + 1;
    first_byte_ = hit.begin + 1;
  }

  /// `length` is that of the whole text.
  std::size_t finish(std::size_t length) const {
    return std::max(longest_ + first_, length) - first_;
  }

 private:
  CodePointCounter begins_;
  CodePointCounter ends_;
  std::size_t first_ = 0;  // Where the current stretch starts.
  std::size_t first_byte_ = 0;
  std::size_t longest_ = 0;
};

}  // namespace plaudit
