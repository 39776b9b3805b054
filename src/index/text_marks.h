// The stream has a review's words already, so its text is kept as what the words leave out. Most
// words follow a space and are written as they fold. The rest get a mark, mostly of one byte:
//
//     Great view, the B&B was fine.
//     ^ capital  ^ ", "  ^^^ spelled out  ^ the end, with "."
//
// That takes a twentieth of English text, where zstd takes two fifths, and one review can be read
// without its neighbours. Any bytes come back exactly. Tested in tests/index/codec_test.cpp.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/scratch_array.h"
#include "index/bytes.h"
#include "text/word_buffer.h"

namespace plaudit::index {

/// Appends the marks of a text, whose words are those from `first` up to `end`, with positions.
void put_marks(std::string_view text, const WordBuffer& words, std::uint32_t first,
               std::uint32_t end, Bytes& out);

/// A segment's folded words, by number.
class Spellings {
 public:
  /// A word after its space, ready to be copied in one move.
  struct Slot {
    static constexpr std::size_t kLongest = 14;

    std::array<char, 1 + kLongest> bytes;  ///< For a longer word, its place in `long_words_`.
    std::uint8_t size;                     ///< With the space; 0 for a longer word.
  };

  /// The word is not empty.
  void add(std::string_view word);
  void reserve(std::size_t count) { slots_.reserve(count); }

  std::string_view operator[](std::uint32_t number) const;
  const Slot* slots() const { return slots_.data(); }

 private:
  std::vector<Slot> slots_;
  std::vector<std::string> long_words_;
};

/// Texts that are written out again, end to end.
class TextRestorer {
 public:
  void clear() { size_ = 0; }
  std::string_view view() const { return {bytes_.data(), size_}; }

  /// Appends one text. It takes its marks and its words from the front of `marks` and `numbers`.
  void append(ByteReader& marks, std::span<const std::uint32_t>& numbers,
              const Spellings& spellings);

 private:
  /// Returns where to go on writing, with room there for `bytes`.
  char* make_room(char* out, std::size_t bytes);

  Bytes sizes_;
  ScratchArray<char> bytes_;
  std::size_t capacity_ = 0;
  std::size_t size_ = 0;
};

}  // namespace plaudit::index
