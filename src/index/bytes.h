#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The fields that all of the index's files are made of; FORMAT.md defines them.
namespace plaudit::index {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

/// This many bytes can be loaded past the end of whatever was read from a file.
inline constexpr std::size_t kPadding = 16;

std::uint32_t checksum(ByteSpan bytes);

[[noreturn]] void throw_damaged(const std::string& path, std::string_view cause);

/// Where a part of a segment is. Whatever points to an extent also holds its checksum, so the
/// manifest vouches for every byte, and a query verifies only what it reads.
struct Extent {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint32_t checksum = 0;
};

inline void put_number(std::uint64_t value, Bytes& out) {
  for (; value >= 0x80; value >>= 7) out.push_back(static_cast<std::uint8_t>(value | 0x80));
  out.push_back(static_cast<std::uint8_t>(value));
}

inline void put_bytes(ByteSpan bytes, Bytes& out) {
  out.insert(out.end(), bytes.begin(), bytes.end());
}

template <class Integer>
void put_fixed(Integer value, Bytes& out) {
  for (std::size_t byte = 0; byte < sizeof value; ++byte) {
    out.push_back(static_cast<std::uint8_t>(value >> (8 * byte)));
  }
}

inline void put_text(std::string_view text, Bytes& out) {
  put_number(text.size(), out);
  out.insert(out.end(), text.begin(), text.end());
}

/// A sorted list of hashes.
inline void put_hashes(std::span<const std::uint64_t> hashes, Bytes& out) {
  put_number(hashes.size(), out);
  for (const std::uint64_t hash : hashes) put_fixed(hash, out);
}

inline void put_extent(const Extent& extent, Bytes& out) {
  put_number(extent.offset, out);
  put_number(extent.size, out);
  put_fixed(extent.checksum, out);
}

/// Reads fields in order and trusts none of them. The bytes and the path must outlive it.
class ByteReader {
 public:
  ByteReader(ByteSpan bytes, const std::string& path) : rest_(bytes), path_(&path) {}

  ByteSpan rest() const { return rest_; }
  bool at_end() const { return rest_.empty(); }

  void require(bool sound, std::string_view cause) const {
    if (!sound) [[unlikely]] {
      throw_damaged(*path_, cause);
    }
  }
  void require_end() const { require(at_end(), "a part is longer than its content"); }

  ByteSpan bytes(std::uint64_t count) {
    require(count <= rest_.size(), "a part ends too early");
    const ByteSpan taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  /// A reader of just the next `count` bytes.
  ByteReader part(std::uint64_t count) { return {bytes(count), *path_}; }

  std::uint64_t number(std::uint64_t most = std::numeric_limits<std::int64_t>::max()) {
    if (!rest_.empty() && rest_[0] < 0x80 && rest_[0] <= most) [[likely]] {
      return bytes(1)[0];
    }
    return long_number(most);
  }

  std::uint64_t number_below(std::uint64_t limit) {
    const std::uint64_t value = number();
    require(value < limit, "a number is out of range");
    return value;
  }

  /// A value of an enumeration.
  template <class Enum>
  Enum choice(Enum last) {
    return static_cast<Enum>(number(static_cast<std::uint64_t>(last)));
  }

  /// The length of a list. Each item takes a byte at least, which bounds what can be allocated.
  std::size_t count() { return number(rest_.size()); }

  template <class Integer>
  Integer fixed() {
    Integer value = 0;
    std::memcpy(&value, bytes(sizeof value).data(), sizeof value);
    return value;
  }

  std::string_view text() {
    const ByteSpan text = bytes(number());
    return {reinterpret_cast<const char*>(text.data()), text.size()};
  }

  std::vector<std::uint64_t> hashes() {
    std::vector<std::uint64_t> hashes(number(rest_.size() / sizeof(std::uint64_t)));
    for (std::uint64_t& hash : hashes) hash = fixed<std::uint64_t>();
    return hashes;
  }

  Extent extent() { return {number(), number(), fixed<std::uint32_t>()}; }

 private:
  std::uint64_t long_number(std::uint64_t most) {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      const std::uint8_t byte = bytes(1)[0];
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) break;
      require(shift < 56, "a number is too long");
    }
    require(value <= most, "a number is out of range");
    return value;
  }

  ByteSpan rest_;
  const std::string* path_;
};

/// Makes a reused buffer at least this long. It never shrinks, so it is never zeroed twice.
template <class Item>
std::span<Item> room_for(std::size_t count, std::vector<Item>& buffer) {
  if (buffer.size() < count) buffer.resize(count);
  return std::span(buffer).first(count);
}

}  // namespace plaudit::index
