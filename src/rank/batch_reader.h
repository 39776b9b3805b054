// The one way to the reader for a batch's reviews. Where an index has stored what the reader found
// in a review, that is recalled instead, and no caller can tell the difference.
//
// The stored details are each clause, and the stance of each word that may name a thing, as if it
// did. That of several words is not made of theirs, so it is there only if the index foresaw the
// mention. For any other, the reader is given just the sentence. index/FORMAT.md has the bytes.
// Tested in tests/index/findings_test.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "input/batch.h"
#include "match/match.h"
#include "reader/reader.h"
#include "text/word_buffer.h"

namespace plaudit {

/// Changes with the weights, and with the code that turns them into findings and their details.
const std::string& findings_name();

/// One text of a review, among the words of a block.
struct TextWords {
  const WordBuffer& words;  ///< With positions.
  std::uint32_t first;
  std::uint32_t end;
  std::span<const Match> mentions;  ///< In the order of the text.
};

/// For one thread. Call start() for a review, and then read() or record() for each of its texts.
class BatchReader {
 public:
  /// Without `lists_clauses`, a review that is not recalled is read a little sooner.
  void start(const Batch& batch, std::size_t review, bool lists_clauses = true);

  void read();
  void read(const TextWords& text);
  /// Appends the text's part of Batch::details, and leaves things() of no use.
  void record(const TextWords& text, std::string& details);

  /// Of the last text: every clause, with a view or without, and a thing for each mention.
  std::span<const reader::Clause> clauses() const { return clauses_; }
  std::span<const reader::Thing> things() const { return things_; }

  /// Of the texts so far.
  const reader::Approval& approval() const { return whole_.approval; }
  /// Once all are read.
  std::string_view language() const;

 private:
  void read_next(const TextWords* text);
  bool recall(const TextWords* text);

  reader::Reader reader_;
  const Batch* batch_ = nullptr;
  std::size_t review_ = 0;
  std::size_t column_ = 0;  // Of the next text.
  bool lists_clauses_ = true;
  bool is_recalled_ = false;
  std::string_view details_;  // From that text on.
  reader::Review whole_;
  std::vector<reader::Clause> clauses_;
  std::vector<reader::Thing> things_;
  std::vector<reader::Thing> unforeseen_;
  std::vector<Match> recorded_;
};

}  // namespace plaudit
