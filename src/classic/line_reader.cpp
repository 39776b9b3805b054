#include "classic/line_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <utility>

#include "input/encoding.h"
#include "input/text_scan.h"
#include "plaudit/error.h"
#include "text/characters.h"

namespace plaudit::classic {
namespace {

/// Longer than any number, and as much as an error quotes.
constexpr std::size_t kMaxTokenBytes = 40;

/// In quotes, as whole characters.
std::string quoted(std::string_view token) {
  std::string text = "\"";
  std::size_t at = 0;
  while (at < std::min(token.size(), kMaxTokenBytes / 2)) {
    const Character character = read_code_point(token, at);
    append_utf8(character.code == 0 ? U'\uFFFD' : character.code, text);
    at += character.length;
  }
  return text + (at < token.size() ? "...\"" : "\"");
}

/// The number in the next eight bytes, if all are digits.
std::optional<std::int64_t> eight_digits(const char* text) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t digits = 0;
  std::memcpy(&digits, text, sizeof digits);
  digits ^= 0x3030303030303030;
  if (((digits | (digits + 0x0606060606060606)) & 0xF0F0F0F0F0F0F0F0) != 0) return std::nullopt;
  const std::uint64_t pairs = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF;
  const std::uint64_t fours = (pairs * 100 + (pairs >> 16)) & 0x0000FFFF0000FFFF;
  return (fours * 10'000 + (fours >> 32)) & 0xFFFFFFFF;
}

}  // namespace

LineReader::LineReader(std::string name, Read read, std::size_t buffer_bytes)
    : name_(std::move(name)), read_(std::move(read)), buffer_(buffer_bytes) {}

bool LineReader::read_more() {
  if (has_ended_) return false;
  if (before_refill_) before_refill_();
  utf8_end_ = 0;
  if (at_ > 0) std::memmove(buffer_.data(), buffer_.data() + at_, end_ - at_);
  end_ -= std::exchange(at_, 0);
  if (end_ == buffer_.size()) buffer_.resize(std::min(2 * end_, kMaxLineBytes + 1));
  const std::size_t count = read_(std::span(buffer_).subspan(end_));
  end_ += count;
  has_ended_ = count == 0;
  return !has_ended_;
}

std::optional<std::string_view> LineReader::next_line() {
  last_read_line_ = line_;
  std::size_t length = unread().find('\n');
  while (length == std::string_view::npos) {
    const std::size_t searched = unread().size();
    if (searched > kMaxLineBytes) {
      fail(fmt::format("the line is longer than the limit of {}", byte_count_text(kMaxLineBytes)));
    }
    if (read_more()) {
      length = unread().find('\n', searched);
    } else if (searched == 0) {
      return std::nullopt;
    } else {
      length = searched;
    }
  }
  if (at_ + length > utf8_end_) {
    const std::string_view lines = unread().substr(0, std::max(length, unread().rfind('\n') + 1));
    utf8_end_ = at_ + (is_utf8(lines) ? lines.size() : find_invalid_utf8(lines));
    if (at_ + length > utf8_end_) fail("the text is not UTF-8; save the file as UTF-8");
  }
  std::string_view text(buffer_.data() + at_, length);
  at_ = std::min(at_ + length + 1, end_);
  ++line_;
  if (text.ends_with('\r')) text.remove_suffix(1);
  return text;
}

std::string_view LineReader::line(std::string_view what) {
  const std::optional<std::string_view> text = next_line();
  if (!text) fail_at_end(what);
  return *text;
}

bool LineReader::skip_space(bool crosses_lines) {
  for (; at_ < end_ || read_more(); ++at_) {
    const char byte = buffer_[at_];
    if (!is_ascii_space(byte) || (byte == '\n' && !crosses_lines)) return true;
    if (byte == '\n') ++line_;
  }
  return false;
}

std::string_view LineReader::peek_token() {
  last_read_line_ = line_;
  std::size_t length = 0;
  while (length < kMaxTokenBytes && (at_ + length < end_ || read_more()) &&
         !is_ascii_space(buffer_[at_ + length])) {
    ++length;
  }
  return unread().substr(0, length);
}

inline bool LineReader::take_short_integer(const Expected& expected, std::int64_t& value) {
  constexpr std::size_t kMostDigits = std::numeric_limits<std::int64_t>::digits10;
  if (end_ - at_ < kMostDigits + 3) return false;
  const char* const space = buffer_.data() + at_;
  const char* const sign = space + (is_ascii_space(*space) ? 1 : 0);
  const char* const digits = sign + (*sign == '-' ? 1 : 0);
  std::size_t count = 0;
  std::int64_t number = 0;
  if (const std::optional<std::int64_t> eight = eight_digits(digits)) {
    number = *eight;
    count = 8;
  }
  for (; count < kMostDigits && digits[count] >= '0' && digits[count] <= '9'; ++count) {
    number = 10 * number + (digits[count] - '0');
  }
  value = *sign == '-' ? -number : number;
  if (count == 0 || !is_ascii_space(digits[count])) return false;
  if (value < expected.least || value > expected.most) return false;
  last_read_line_ = line_ += *space == '\n' ? 1 : 0;
  at_ = digits + count - buffer_.data();
  return true;
}

std::optional<std::int64_t> LineReader::next_integer(const Expected& expected) {
  std::int64_t value = 0;
  if (take_short_integer(expected, value)) return value;
  if (!skip_space(true)) return std::nullopt;
  const std::string_view token = peek_token();
  const bool has_plus = token.starts_with('+') && !token.starts_with("+-");
  const char* const token_end = token.data() + token.size();
  const auto [stop, problem] = std::from_chars(token.data() + (has_plus ? 1 : 0), token_end, value);
  if (stop != token_end || problem == std::errc::invalid_argument) {
    fail(fmt::format("expected {}, a whole number, but found {}", expected.what, quoted(token)));
  }
  if (problem != std::errc() || token.size() == kMaxTokenBytes || value < expected.least ||
      value > expected.most) {
    fail(fmt::format("{} must be from {} to {}, not {}", expected.what, expected.least,
                     expected.most, quoted(token)));
  }
  at_ += token.size();
  return value;
}

std::int64_t LineReader::integer(const Expected& expected) {
  // An optional that is returned through memory would cost as much as the digits do.
  if (std::int64_t value = 0; take_short_integer(expected, value)) return value;
  const std::optional<std::int64_t> value = next_integer(expected);
  if (!value) fail_at_end(expected.what);
  return *value;
}

void LineReader::end_line(std::string_view what) {
  if (skip_space(false) && buffer_[at_] != '\n') {
    fail(
        fmt::format("expected the line to end after {}, but found {}", what, quoted(peek_token())));
  }
  at_ = std::min(at_ + 1, end_);
  ++line_;
}

void LineReader::end_input(std::string_view what) {
  if (!skip_space(true)) return;
  fail(fmt::format("expected the input to end after {}, but found {}", what, quoted(peek_token())));
}

std::string LineReader::place() const { return fmt::format("{}:{}", name_, last_read_line_); }

void LineReader::fail(std::string_view problem) const {
  throw Error(fmt::format("{}: {}", place(), problem));
}

void LineReader::fail_at_end(std::string_view what) const {
  throw Error(fmt::format("{}:{}: expected {}, but the input ends", name_, line_, what));
}

}  // namespace plaudit::classic
