#pragma once

#include <cstddef>
#include <random>
#include <string>
#include <vector>

namespace plaudit::testing {

/// From `least` to `most` of the pieces, joined.
inline std::string random_text(std::mt19937& random, const std::vector<std::string>& pieces,
                               std::size_t least, std::size_t most) {
  std::string text;
  for (std::size_t count = least + random() % (most - least + 1); count > 0; --count) {
    text += pieces[random() % pieces.size()];
  }
  return text;
}

/// Every text of up to `most` of the letters, the empty one first.
inline std::vector<std::string> all_texts(const std::string& letters, std::size_t most) {
  std::vector<std::string> texts{""};
  for (std::size_t at = 0; texts[at].size() < most; ++at) {
    for (const char letter : letters) texts.push_back(texts[at] + letter);
  }
  return texts;
}

}  // namespace plaudit::testing
