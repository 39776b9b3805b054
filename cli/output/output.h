#pragma once

#include <cstddef>
#include <exception>
#include <memory>
#include <string>
#include <string_view>

#include "invocation.h"

namespace plaudit::cli {

/// Thrown when the reader of the output has gone. The run then ends quietly, with status 0.
struct ClosedPipe : std::exception {};

// ANSI styles.
inline constexpr std::string_view kBold = "1";
inline constexpr std::string_view kFaint = "2";
inline constexpr std::string_view kRed = "31";
inline constexpr std::string_view kGreen = "32";

class Replacement;

/// Where a command's data goes: standard output, the file that -o names, or a response. Buffered.
class Output {
 public:
  /// Throws if the file cannot be written, or is one of the command's inputs.
  explicit Output(Invocation& call);
  /// Standard output.
  explicit Output(Console& console);
  ~Output();

  bool is_terminal() const { return is_terminal_; }
  /// Whether to use ANSI colours: on a terminal, unless NO_COLOR is set.
  bool has_color() const;
  /// The text in an ANSI style, if has_color().
  std::string styled(std::string_view text, std::string_view style) const;
  /// The terminal's width; the largest number if this is not a terminal.
  std::size_t width() const;
  int descriptor() const { return descriptor_; }

  /// Writes the bytes as they are: see output/escape.h for users' text.
  void write(std::string_view bytes);
  void flush();
  /// Ends the output. Only now is the file replaced.
  void commit();

 private:
  void open(const std::string& path);
  void write_through(std::string_view bytes);

  Console& console_;
  const Served* served_ = nullptr;
  std::string name_ = "standard output";
  int descriptor_;
  bool owns_descriptor_ = false;
  bool is_terminal_ = false;
  std::unique_ptr<Replacement> replacement_;
  std::string buffer_;
};

}  // namespace plaudit::cli
