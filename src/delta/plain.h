#pragma once

#include <cstdint>
#include <cstring>

#include "plaudit/delta.h"

// The binary format, one value at a time. The vector kernels take these cursors as far as they
// can; the plain kernel takes every step here.
namespace plaudit::delta {

struct Encoder {
  const std::int32_t* next;
  const std::int32_t* end;
  std::uint8_t* out;
  std::int32_t previous;

  std::int64_t difference() const { return std::int64_t{*next} - previous; }
  bool next_is_small() const { return is_small(difference()); }

  /// Writes the difference in four bytes. The first value is its difference from 0.
  void put_whole() {
    const auto low_bits = static_cast<std::uint32_t>(difference());
    std::memcpy(out, &low_bits, sizeof low_bits);
    out += sizeof low_bits;
    previous = *next++;
  }

  void step() {
    if (next_is_small()) {
      *out++ = static_cast<std::uint8_t>(difference());
      previous = *next++;
    } else {
      *out++ = static_cast<std::uint8_t>(kEscape);
      put_whole();
    }
  }
};

struct Decoder {
  const std::uint8_t* next;
  const std::uint8_t* end;
  std::int32_t* out;
  std::int32_t* out_end;
  std::int32_t previous;

  bool next_is_escape() const { return static_cast<std::int8_t>(*next) == kEscape; }
  bool can_step() const {
    return next != end && out != out_end && (!next_is_escape() || end - next >= 5);
  }

  void add(std::uint32_t low_bits) {
    previous = static_cast<std::int32_t>(static_cast<std::uint32_t>(previous) + low_bits);
    *out++ = previous;
  }

  void add_whole() {
    std::uint32_t low_bits = 0;
    std::memcpy(&low_bits, next, sizeof low_bits);
    next += sizeof low_bits;
    add(low_bits);
  }

  void step() {
    const auto token = static_cast<std::int8_t>(*next++);
    token == kEscape ? add_whole() : add(static_cast<std::uint32_t>(std::int32_t{token}));
  }
};

}  // namespace plaudit::delta
