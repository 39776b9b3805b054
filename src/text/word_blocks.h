#pragma once

#include <cstddef>

#include "input/batch.h"
#include "text/word_buffer.h"

namespace plaudit {

/// Splits `count` reviews into words, a cache-sized block of whole reviews at a time, and calls
/// `visit(first_review, end_review)` while `words` holds that block. The words of review r start at
/// `words.first_word((r - first_review) * batch.text_columns)`.
///
/// `append(review)` gives `words` the texts of one or more reviews, and returns the next review.
template <class Visit, class Append>
void for_each_word_block(std::size_t count, WordBuffer& words, Visit&& visit, Append&& append) {
  for (std::size_t end = 0; end < count;) {
    const std::size_t first = end;
    words.clear();
    do {
      end = append(end);
    } while (end < count && !words.is_full());
    words.split();
    visit(first, end);
  }
}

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

template <class Visit>
void for_each_word_block(const Batch& batch, WordBuffer& words, Visit&& visit) {
  for_each_word_block(batch.size(), words, visit, [&](std::size_t review) {
    return append_reviews(batch, review, WordBuffer::kFullBytes, words.texts());
  });
}

}  // namespace plaudit
