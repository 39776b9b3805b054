#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/string_table.h"
#include "index/extents.h"
#include "index/segment.h"
#include "text/word_buffer.h"

namespace plaudit::index {

/// The words of a segment in the making, and all that is written from them alone.
class WordStore {
 public:
  /// The words of an old segment. Each is taken in only when it is used, and by one store only.
  class OldWords {
   public:
    explicit OldWords(const Segment& segment);

   private:
    friend WordStore;

    std::shared_ptr<const Spellings> spellings_;
    std::vector<std::uint32_t> places_;
  };

  /// Words of one entity, within one chunk.
  struct Stretch {
    std::uint32_t entity;
    std::uint32_t size;
    const MarkedWord* first;

    std::span<const MarkedWord> words() const { return {first, size}; }
  };

  bool empty() const { return word_count_ == 0; }
  /// The most bytes of memory that it holds, with or without a call of write_review_lists().
  std::size_t load(bool with_reviews) const;

  /// These add the words from `first` up to `end`. The result lasts as long as the store.
  std::span<const MarkedWord> add(std::uint32_t entity, const WordBuffer& words,
                                  std::uint32_t first, std::uint32_t end);
  std::span<const MarkedWord> add(std::uint32_t entity, OldWords& old, const StreamBlock& block,
                                  std::uint32_t first, std::uint32_t end);

  std::span<const MarkedWord> add(std::uint32_t entity, std::span<const Word> words);

  /// Gives the words their numbers in the segment. It comes after adding and before writing.
  void number_words();

  /// Entity by entity.
  std::span<const Stretch> stretches() const { return stretches_; }

  void write_dictionary(ExtentWriter& file, Bytes& directory) const;
  Extent write_spellings(ExtentWriter& file) const;
  void write_review_lists(std::span<const std::span<const MarkedWord>> reviews,
                          DictionaryWriter& lists) const;

 private:
  /// A distinct word.
  struct Entry {
    std::uint32_t place;  ///< In `vocabulary_`.
    std::uint32_t occurrences = 0;
    std::uint32_t entities = 0;
    std::uint32_t number = 0;  ///< In the segment.
  };

  std::uint32_t intern(const StringTable::Key& word);
  /// Returns the chunk to which the caller must add the entity's next `count` words.
  std::vector<MarkedWord>& make_room(std::uint32_t entity, std::uint32_t count);

  void write_postings(std::span<const Entry> entries, DictionaryWriter& dictionary) const;

  StringTable vocabulary_;
  std::size_t vocabulary_bytes_ = 0;
  /// Numbered as in `vocabulary_`, until number_words(). A chunk never moves, so memory is taken as
  /// it is needed and no copy doubles it.
  std::vector<std::vector<MarkedWord>> chunks_;
  std::size_t word_count_ = 0;
  std::vector<Stretch> stretches_;
  std::vector<Entry> entries_;  // In byte order.
};

}  // namespace plaudit::index
