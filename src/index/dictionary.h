#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "index/bytes.h"
#include "index/extents.h"

// A segment's words in byte order, in pages, each with its number and its postings. Only the table
// of pages is read when a segment is opened.
namespace plaudit::index {

class DictionaryWriter {
 public:
  explicit DictionaryWriter(ExtentWriter& file) : file_(file) {}

  /// Words come in byte order.
  void add(std::string_view word, std::uint32_t number, ByteSpan postings);
  /// Appends the table of pages to the segment's directory.
  void finish(Bytes& directory);

 private:
  void end_page();

  ExtentWriter& file_;
  std::string previous_;
  std::uint64_t word_count_ = 0;
  Bytes page_;
  Bytes table_;
};

class Dictionary {
 public:
  /// Reads the table of pages from a directory, whose bytes must outlive it.
  Dictionary(const ExtentReader& file, ByteReader& directory);

  /// Words are numbered from 0 up to this, most frequent first.
  std::uint32_t size() const { return size_; }

 private:
  friend class DictionaryCursor;

  struct Page {
    std::string_view key;  ///< After every word of the page before, and not after its own.
    Extent extent;
  };

  const ExtentReader& file_;
  std::uint32_t size_;
  std::vector<Page> pages_;
};

/// Walks forwards through a dictionary, for one thread. It starts before the first word.
class DictionaryCursor {
 public:
  explicit DictionaryCursor(const Dictionary& dictionary);

  /// Moves to the next word; false if there is none.
  bool next();
  /// Moves to the first word that is not before `word`, unless it is already there or past it.
  bool seek(std::string_view word);
  /// The same, but false unless it is that very word.
  bool find(std::string_view word) { return seek(word) && word_ == word; }

  std::string_view word() const { return word_; }
  std::uint32_t number() const { return number_; }
  /// The encoded postings, valid until the cursor is next used.
  ByteReader postings();

 private:
  const Dictionary& dictionary_;
  std::size_t next_page_ = 0;
  Bytes page_buffer_;
  ByteReader page_;

  bool on_word_ = false;
  std::string word_;
  std::uint32_t number_ = 0;
  std::optional<ByteReader> inline_postings_;
  Extent postings_;
  Bytes postings_buffer_;
};

}  // namespace plaudit::index
