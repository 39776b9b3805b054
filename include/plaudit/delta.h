#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

/// The binary delta format. The first value takes 4 bytes. Each later one is its difference from
/// the value before: 1 byte if that is small, or else 0x80 and the difference's low 32 bits. All
/// are little-endian. Every sequence comes back exactly.
namespace plaudit::delta {

/// Stands before a difference that is not small.
inline constexpr int kEscape = -128;

constexpr bool is_small(std::int64_t difference) { return difference >= -127 && difference <= 127; }

constexpr std::size_t max_encoded_size(std::size_t count) { return 5 * count; }

std::vector<std::uint8_t> encode(std::span<const std::int32_t> values);

/// Throws if the bytes end in the middle of a value.
std::vector<std::int32_t> decode(std::span<const std::uint8_t> bytes);

// The forms below work on one piece of a sequence. `previous` is the value before the piece, or
// empty at the start. They may overwrite all of `out`.

/// Returns the number of bytes. Throws if `out` is shorter than max_encoded_size(values.size()).
std::size_t encode(std::span<const std::int32_t> values, std::optional<std::int32_t> previous,
                   std::span<std::uint8_t> out);

struct Decoded {
  std::size_t bytes = 0;   ///< Read.
  std::size_t values = 0;  ///< Written.

  friend bool operator==(const Decoded&, const Decoded&) = default;
};

/// Decodes whole values until the bytes end or `out` is full; there are never more values than
/// bytes. The unread bytes belong at the start of the next piece.
Decoded decode(std::span<const std::uint8_t> bytes, std::optional<std::int32_t> previous,
               std::span<std::int32_t> out);

}  // namespace plaudit::delta
