#pragma once

#include <cstddef>
#include <exception>
#include <limits>
#include <string>
#include <string_view>

namespace plaudit::display {

/// Thrown when the reader of the output has gone. The command then ends quietly.
struct ClosedPipe : std::exception {};

// ANSI styles.
inline constexpr std::string_view kBold = "1";
inline constexpr std::string_view kFaint = "2";
inline constexpr std::string_view kRed = "31";
inline constexpr std::string_view kGreen = "32";

/// Where a result's bytes go: a terminal, a file, a response or a string.
class TextOutput {
 public:
  virtual ~TextOutput() = default;

  /// Writes the bytes as they are: see display/escape.h for users' text.
  virtual void write(std::string_view bytes) = 0;
  virtual void flush() {}

  virtual bool is_terminal() const { return false; }
  virtual bool has_color() const { return false; }
  /// The terminal's width, or else the largest number.
  virtual std::size_t width() const { return std::numeric_limits<std::size_t>::max(); }

  /// The text in an ANSI style, if has_color().
  std::string styled(std::string_view text, std::string_view style) const {
    if (text.empty() || !has_color()) return std::string(text);
    return std::string("\x1b[").append(style).append("m").append(text).append("\x1b[0m");
  }
};

}  // namespace plaudit::display
