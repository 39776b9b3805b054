#pragma once

#include <cstddef>

#include "input/batch.h"
#include "text/word_buffer.h"

namespace plaudit {

/// Splits a batch into words, a cache-sized block of whole reviews at a time, and calls
/// `visit(first_review, end_review)` while `words` holds that block. The words of review r start at
/// `words.first_word((r - first_review) * batch.text_columns)`.
template <class Visit>
void for_each_word_block(const Batch& batch, WordBuffer& words, Visit&& visit) {
  for (std::size_t end = 0; end < batch.size();) {
    const std::size_t first = end;
    words.clear();
    do {
      for (const std::string_view text : batch.texts_of(end)) words.append(text);
    } while (++end < batch.size() && !words.is_full());
    words.split();
    visit(first, end);
  }
}

}  // namespace plaudit
