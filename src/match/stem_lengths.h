// Which lengths has a stem that starts as this word does? With thousands of stems there are dozens
// of lengths, and a look-up for each would take most of a scan. A word's first three bytes leave
// one or none. tests/match/matcher_test.cpp compares the matcher with the naive rules.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/string_table.h"

namespace plaudit {

class StemLengths {
 public:
  StemLengths() = default;
  explicit StemLengths(const StringTable& stems)
      : by_start_(std::bit_ceil(std::size_t{kSlotsPerStem} * stems.size())) {
    for (std::uint32_t stem = 0; stem < stems.size(); ++stem) {
      const std::string_view text = stems[stem];
      longest_ = std::max(longest_, text.size());
      (text.size() < kStartBytes ? short_ : by_start_[slot_of(text)]) |=
          std::uint32_t{1} << std::min(text.size(), kLong);
    }
  }

  bool empty() const { return longest_ == 0; }

  /// Calls `is_stem(length)`, longest first, until it returns true.
  template <class Test>
  void try_each(std::string_view word, Test is_stem) const {
    std::uint32_t lengths = short_ | (word.size() < kStartBytes ? 0 : by_start_[slot_of(word)]);
    if (lengths >> kLong != 0) {
      for (std::size_t length = std::min(longest_, word.size()); length >= kLong; --length) {
        if (is_stem(length)) return;
      }
    }
    lengths &= (std::uint32_t{1} << std::min(word.size() + 1, kLong)) - 1;
    for (; lengths != 0; lengths -= std::bit_floor(lengths)) {
      if (is_stem(std::bit_width(lengths) - 1)) return;
    }
  }

 private:
  static constexpr std::size_t kStartBytes = 3;
  static constexpr std::size_t kLong = 31;  ///< Its bit stands for all greater lengths too.
  static constexpr std::uint32_t kSlotsPerStem = 4;

  std::size_t slot_of(std::string_view word) const {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    const auto byte = [&](std::size_t at) {
      return std::uint64_t{static_cast<std::uint8_t>(word[at])} << (8 * at);
    };
    return (byte(0) | byte(1) | byte(2)) * kGoldenRatio >> 32 & (by_start_.size() - 1);
  }

  std::vector<std::uint32_t> by_start_;  // A bit for each length.
  std::uint32_t short_ = 0;              // Those under kStartBytes.
  std::size_t longest_ = 0;
};

}  // namespace plaudit
