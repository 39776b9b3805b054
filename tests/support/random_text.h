#pragma once

#include <cstddef>
#include <random>
#include <span>
#include <string>
#include <string_view>

namespace plaudit::testing {

/// Up to `most` of the pieces, end to end.
inline std::string random_text(std::mt19937& random, std::span<const std::string_view> pieces,
                               std::size_t most) {
  std::string text;
  for (std::size_t count = random() % (most + 1); count > 0; --count) {
    text += pieces[random() % pieces.size()];
  }
  return text;
}

}  // namespace plaudit::testing
