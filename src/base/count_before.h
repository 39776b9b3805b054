#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace plaudit {

/// How many are below `limit`, by a binary search with no branch on what it finds.
inline std::size_t count_before(std::span<const std::uint32_t> ascending, std::uint32_t limit) {
  std::size_t count = 0;
  for (std::size_t left = ascending.size(); left > 0; left /= 2) {
    count += (0 - std::size_t{ascending[count + left / 2] < limit}) & (left - left / 2);
  }
  return count;
}

}  // namespace plaudit
