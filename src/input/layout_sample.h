#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "input/document.h"
#include "input/source.h"

namespace plaudit {

/// The start of a document, from which its layout is worked out.
class LayoutSample {
 public:
  static constexpr std::size_t kUsualBytes = 32 << 10;

  LayoutSample(Document& document, const ReadContext& reading);

  /// The same for a file however it is stored or delivered, except that a job which answers line by
  /// line gets only what has arrived.
  std::string_view text() const { return document_.text->seen().substr(0, size_); }
  bool is_all() const { return document_.text->ended() && text().size() == seen_size(); }

  /// Whether more text would mean waiting for a writer who may be waiting for an answer.
  bool must_make_do() const { return !patient_ && !is_all() && text().size() < size_; }

  /// Makes the text longer. Throws if a single record would then be past the limit.
  void grow();

  /// Grows the text to hold a line, which settles line_end(). A JSON array may be all one line.
  /// With `or_past_limit`, a line that is too long for a record is no error.
  void see_whole_line(bool or_past_limit = false);

  /// Goes on with what `wrap` makes of the rest of the document.
  template <class Wrap>
  void replace_text(Wrap wrap) {
    document_.text = std::make_unique<Lookahead>(wrap(std::move(document_.text)));
    document_.direct = nullptr;
    size_ = kUsualBytes;
    fill(false);
  }

  /// Leaves the first bytes out of the text, and out of the document.
  void skip(std::size_t count);
  /// Skips one line, however it ends. False if there is none.
  bool skip_line();

  std::uint64_t line() const { return line_; }  ///< Of the text's first byte.
  char line_end() const { return line_end_; }

  [[noreturn]] void fail(std::size_t offset, std::string_view cause) const;

 private:
  std::size_t seen_size() const { return document_.text->seen().size(); }
  void fill(bool wait_for_more);

  Document& document_;
  std::size_t max_record_bytes_;
  bool patient_;
  std::size_t size_ = kUsualBytes;
  std::uint64_t line_ = 1;
  char line_end_ = '\n';
};

}  // namespace plaudit
