// The vector kernels must find the same words as the plain rules, in any bytes.

#include <cstdint>
#include <cstdlib>

#include "text/word_buffer.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  plaudit::WordBuffer buffer(plaudit::WordBuffer::Positions::kKeep);
  buffer.append(text);
  buffer.split();
  std::vector<plaudit::Word> words;
  words.reserve(buffer.size());
  for (std::uint32_t word = 0; word < buffer.size(); ++word) {
    words.push_back({std::string(buffer[word]), buffer.span(word), buffer.starts_clause(word),
                     buffer.follows_dash(word)});
  }
  if (words != plaudit::split_words(text)) std::abort();

  plaudit::WordBuffer unplaced;
  unplaced.append(text);
  unplaced.split();
  if (unplaced.size() != buffer.size()) std::abort();
  for (std::uint32_t word = 0; word < buffer.size(); ++word) {
    if (unplaced[word] != buffer[word]) std::abort();
  }
  return 0;
}
