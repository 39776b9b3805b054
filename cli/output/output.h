#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "display/text_output.h"
#include "invocation.h"

namespace plaudit::cli {

using display::ClosedPipe;

class Replacement;

/// Where a command's data goes: standard output, or the file that -o names. Buffered.
class Output final : public display::TextOutput {
 public:
  /// Throws if the file cannot be written, or is one of the command's inputs.
  explicit Output(Invocation& call);
  /// Standard output.
  explicit Output(Console& console);
  ~Output() override;

  void write(std::string_view bytes) override;
  void flush() override;
  bool is_terminal() const override { return is_terminal_; }
  /// On a terminal, unless NO_COLOR is set.
  bool has_color() const override;
  std::size_t width() const override;

  int descriptor() const { return descriptor_; }
  /// Ends the output. Only now is the file replaced.
  void commit();

 private:
  void open(const std::string& path);
  void write_through(std::string_view bytes);

  Console& console_;
  std::string name_ = "standard output";
  int descriptor_;
  bool owns_descriptor_ = false;
  bool is_terminal_ = false;
  std::unique_ptr<Replacement> replacement_;
  std::string buffer_;
};

}  // namespace plaudit::cli
