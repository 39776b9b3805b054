#pragma once

#include <string_view>
#include <vector>

#include "input/batch.h"

namespace plaudit::testing {

/// Moves the texts end to end, with nothing between them, as a frame has them. The result is their
/// memory, and has no byte to spare, so that a sanitizer sees any read beyond it.
inline std::vector<char> pack_texts(Batch& batch) {
  std::size_t size = 0;
  for (const std::string_view text : batch.texts) size += text.size();
  std::vector<char> memory(size);
  char* next = memory.data();
  for (std::string_view& text : batch.texts) {
    text = {next, text.copy(next, text.size())};
    next += text.size();
  }
  batch.readable = {{memory.data(), size}};
  return memory;
}

}  // namespace plaudit::testing
