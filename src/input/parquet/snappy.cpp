// https://github.com/google/snappy/blob/main/format_description.txt
//
// Prose packs into literals and copies of about five bytes, in an order that no processor can
// predict. The library, as Debian and PyArrow build it, spends most of a Parquet scan on them, so
// the loop here takes either kind without a branch.
#include "input/parquet/snappy.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "input/parquet/cursor.h"

namespace plaudit {
namespace {

/// In the low two bits of an element's first byte, its tag.
enum ElementKind : std::uint8_t { kLiteral, kNearCopy, kCopy, kFarCopy };

/// False if the element is not sound.
bool unpack_element(Cursor& in, std::span<char> out, std::size_t& done) {
  const std::uint32_t tag = in.little_endian(1);
  const std::uint32_t kind = tag & 3;
  std::size_t length = (tag >> 2) + 1;
  if (kind == kLiteral) {
    if (length > 60) length = std::size_t{in.little_endian(length - 60)} + 1;
    if (length > out.size() - done) return false;
    done += in.take(length).copy(&out[done], length);
    return !in.ran_out();
  }
  std::size_t distance = in.little_endian(kind == kFarCopy ? 4 : kind);
  if (kind == kNearCopy) {
    length = (tag >> 2 & 7) + 4;
    distance |= tag >> 5 << 8;
  }
  if (distance == 0 || distance > done || length > out.size() - done) return false;
  if (distance >= length) {
    std::memcpy(&out[done], &out[done - distance], length);
  } else {
    for (std::size_t at = done; at < done + length; ++at) out[at] = out[at - distance];
  }
  done += length;
  return !in.ran_out();
}

/// A short element is moved as this many bytes, and the next one overwrites the excess.
constexpr std::size_t kMoveBytes = 16;

/// What each tag says of its element.
struct TagTable {
  std::array<std::uint8_t, 256> length;
  std::array<std::uint16_t, 256> distance_mask;  // For the two bytes after the tag.
  std::array<std::uint16_t, 256> distance_base;
  std::array<std::uint32_t, 256> least_distance;  // Out of reach unless the element is short.
  std::array<std::uintptr_t, 256> literal_mask;
};

constexpr TagTable kTags = [] {
  TagTable tags{};
  for (std::uint32_t tag = 0; tag < 256; ++tag) {
    const std::uint32_t kind = tag & 3;
    const std::uint32_t length = kind == kNearCopy ? (tag >> 2 & 7) + 4 : (tag >> 2) + 1;
    tags.length[tag] = length;
    tags.distance_mask[tag] = (1 << 8 * (kind % kFarCopy)) - 1;
    tags.distance_base[tag] = kind == kNearCopy ? tag >> 5 << 8 : 0;
    tags.least_distance[tag] = kind == kLiteral ? 0 : length;
    if (length > kMoveBytes || kind == kFarCopy) tags.least_distance[tag] = 1 << 16;
    tags.literal_mask[tag] = kind == kLiteral ? ~std::uintptr_t{0} : 0;
  }
  return tags;
}();

constexpr std::size_t kWindowBytes = 4096;

/// Unpacks the elements that start in the next `size` bytes, which kMoveBytes more must follow.
bool unpack_window(Cursor& in, std::size_t size, std::span<char> out, std::size_t& done) {
  const auto* const window = reinterpret_cast<const std::uint8_t*>(in.rest().data());
  // Finding the next tag sets the pace. This loop runs on vectors, and leaves one load for that.
  std::array<std::uint8_t, kWindowBytes> steps;
  for (std::size_t at = 0; at < size; ++at) {
    const std::uint8_t kind = window[at] & 3;
    steps[at] = kind == kLiteral ? (window[at] >> 2) + 2 : kind + 1;
  }

  const std::size_t most_written = out.size() - kMoveBytes;
  const std::string_view packed = in.rest();
  std::size_t written = done;
  std::size_t at = 0;
  while (at < size) {
    const std::size_t tag = window[at];
    const std::size_t distance =
        ((window[at + 1] | window[at + 2] << 8) & kTags.distance_mask[tag]) |
        kTags.distance_base[tag];
    if (distance < kTags.least_distance[tag] || distance > written || written > most_written)
        [[unlikely]] {
      Cursor element(packed.substr(at));
      done = written;
      if (!unpack_element(element, out, done)) return false;
      written = done;
      at = packed.size() - element.rest().size();
      continue;
    }
    // Compilers turn a plain choice between the two into a branch.
    const auto copied = reinterpret_cast<std::uintptr_t>(out.data() + written - distance);
    const auto literal = reinterpret_cast<std::uintptr_t>(window + at + 1);
    const std::uintptr_t from = copied ^ ((copied ^ literal) & kTags.literal_mask[tag]);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    std::memmove(out.data() + written, reinterpret_cast<const char*>(from), kMoveBytes);
    written += kTags.length[tag];
    at += steps[at];
  }
  in.take(at);
  done = written;
  return true;
}

bool unpack_block(std::string_view packed, std::span<char> out, bool plainly) {
  Cursor in(packed);
  if (in.varint() != out.size() || in.ran_out()) return false;
  std::size_t done = 0;
  while (!plainly && in.rest().size() > kMoveBytes && out.size() >= kMoveBytes) {
    const std::size_t size = std::min(in.rest().size() - kMoveBytes, kWindowBytes);
    if (!unpack_window(in, size, out, done)) return false;
  }
  while (!in.rest().empty()) {
    if (!unpack_element(in, out, done)) return false;
  }
  return done == out.size();
}

}  // namespace

bool unsnappy(std::string_view packed, std::span<char> out) {
  return unpack_block(packed, out, false);
}

bool unsnappy_plainly(std::string_view packed, std::span<char> out) {
  return unpack_block(packed, out, true);
}

}  // namespace plaudit
