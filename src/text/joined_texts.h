#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "base/scratch_array.h"
#include "plaudit/error.h"

namespace plaudit {

/// Texts end to end, each followed by a line feed, which ends a word and a clause just as the end
/// of a text does. So a kernel takes them all in one loop, and short reviews cost no more than long
/// ones.
class JoinedTexts {
 public:
  /// So many bytes before and after view() can be read. They are line feeds.
  static constexpr std::size_t kMargin = 128;

  JoinedTexts() { make_room(0); }

  void clear() {
    size_ = 0;
    starts_.clear();
  }

  void append(std::string_view text) {
    starts_.push_back(size_);
    extend(text);
  }

  /// Adds a line to the last text.
  void extend(std::string_view line) {
    char* const place = make_room(line.size() + 1);
    if (!line.empty()) std::memcpy(place, line.data(), line.size());
    place[line.size()] = '\n';
    size_ += line.size() + 1;
  }

  std::size_t size() const { return size_; }
  /// Where each text starts in view().
  std::span<const std::uint32_t> starts() const { return starts_; }

  std::string_view view() {
    char* const first = bytes_.data() + kMargin;
    std::memset(first + size_, '\n', kMargin);
    return {first, size_};
  }

 private:
  char* make_room(std::size_t bytes) {
    if (size_ + bytes + 2 * kMargin > capacity_) grow(size_ + bytes + 2 * kMargin);
    return bytes_.data() + kMargin + size_;
  }

  [[gnu::cold]] void grow(std::size_t capacity) {
    if (capacity > std::numeric_limits<std::int32_t>::max()) {
      throw Error("a review is too long: the limit is 2 GB");
    }
    bytes_.reserve(capacity, capacity_ == 0 ? 0 : kMargin + size_);
    std::memset(bytes_.data(), '\n', kMargin);
    capacity_ = capacity;
  }

  ScratchArray<char> bytes_;
  std::size_t capacity_ = 0;
  std::size_t size_ = 0;
  std::vector<std::uint32_t> starts_;
};

}  // namespace plaudit
