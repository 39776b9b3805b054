#pragma once

#include <cstddef>

#include "input/batch.h"
#include "text/word_buffer.h"

namespace plaudit {

/// Appends reviews from `review` on, until `texts` has `enough_bytes`. Returns the next review.
inline std::size_t append_reviews(const Batch& batch, std::size_t review, std::size_t enough_bytes,
                                  JoinedTexts& texts) {
  const std::size_t columns = batch.text_columns;
  const std::size_t size = batch.size();
  const std::string_view* text = &batch.texts[review * columns];
  do {
    for (std::size_t column = 0; column < columns; ++column) texts.append(*text++);
  } while (++review < size && texts.size() < enough_bytes);
  return review;
}

/// Splits the reviews into words, a cache-sized block of whole reviews at a time, and calls
/// `visit(first_review, end_review)` while `words` holds that block. The words of review r start at
/// `words.first_word((r - first_review) * batch.text_columns)`.
template <class Visit>
void for_each_word_block(const Batch& batch, WordBuffer& words, Visit&& visit) {
  for (std::size_t first = 0, end = 0; first < batch.size(); first = end) {
    words.clear();
    end = append_reviews(batch, first, WordBuffer::kFullBytes, words.texts());
    words.split();
    visit(first, end);
  }
}

}  // namespace plaudit
