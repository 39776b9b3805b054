#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace plaudit {

/// Reads bytes that may be damaged. Past their end it gives zeros, and remembers that it did.
class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : rest_(bytes) {}

  std::string_view rest() const { return rest_; }
  bool ran_out() const { return ran_out_; }

  /// Empty if there are too few.
  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) {
      ran_out_ = true;
      return rest_ = {};
    }
    const std::string_view taken(rest_.data(), count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::uint32_t little_endian(std::size_t bytes) {
    std::uint32_t number = 0;
    int shift = 0;
    for (const std::uint8_t byte : take(bytes)) {
      number |= std::uint32_t{byte} << shift;
      shift += 8;
    }
    return number;
  }

  /// Seven bits from each byte, lowest first, for as long as its top bit is set.
  std::uint64_t varint() {
    std::uint64_t number = 0;
    for (std::uint64_t byte = 0x80, shift = 0; byte >= 0x80 && shift < 64; shift += 7) {
      byte = little_endian(1);
      number |= (byte & 0x7F) << shift;
    }
    return number;
  }

 private:
  std::string_view rest_;
  bool ran_out_ = false;
};

}  // namespace plaudit
