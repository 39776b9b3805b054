#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace plaudit::classic {

/// Fills some of the buffer and returns how much; 0 at the end.
using Read = std::function<std::size_t(std::span<char>)>;

/// What an integer in the input stands for, as in "a hotel id", and the values it may have.
struct Expected {
  std::string_view what;
  std::int64_t least = 0;
  std::int64_t most = std::numeric_limits<std::int64_t>::max();
};

/// Reads lines of text and integers, in bounded memory: a line of integers may be of any length.
class LineReader {
 public:
  static constexpr std::size_t kMaxLineBytes = std::size_t{64} << 20;

  LineReader(std::string name, Read read, std::size_t buffer_bytes = std::size_t{256} << 10);

  /// The rest of the line, without its end; empty at the end of the input. Valid until the
  /// buffer is refilled, which any call may do.
  std::optional<std::string_view> next_line();
  /// The same, where the input must go on.
  std::string_view line(std::string_view what);

  /// Gives the holder of earlier lines a last chance to use them.
  void call_before_refill(std::function<void()> call) { before_refill_ = std::move(call); }

  /// The next integer, on this line or a later one; empty at the end of the input.
  std::optional<std::int64_t> next_integer(const Expected& expected);
  std::int64_t integer(const Expected& expected);

  /// Moves to the next line. Only white space may follow `what`, which was just read.
  void end_line(std::string_view what);
  /// Likewise, in all the rest of the input.
  void end_input(std::string_view what);

  /// The file and line of what was read last.
  std::string place() const;
  [[noreturn]] void fail(std::string_view problem) const;
  [[noreturn]] void fail_at_end(std::string_view what) const;

 private:
  std::string_view unread() const { return {buffer_.data() + at_, end_ - at_}; }
  bool read_more();
  /// False at the end of the input.
  bool skip_space(bool crosses_lines);
  std::string_view peek_token();
  /// Takes what nearly every integer is: a few digits that end within the buffer. False otherwise.
  bool take_short_integer(const Expected& expected, std::int64_t& value);

  std::string name_;
  Read read_;
  std::function<void()> before_refill_;
  std::vector<char> buffer_;
  std::size_t at_ = 0;
  std::size_t end_ = 0;
  std::size_t utf8_end_ = 0;  // Whole lines up to here need no check of their own.
  bool has_ended_ = false;
  std::uint64_t line_ = 1;
  std::uint64_t last_read_line_ = 1;
};

}  // namespace plaudit::classic
