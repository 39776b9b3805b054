#pragma once

#include <cstddef>
#include <string>

#include "input/document.h"

namespace plaudit {

/// A file, or standard input for "-", read from front to back: decompressed, converted to UTF-8
/// and without its byte-order mark. The bytes are not checked; see is_utf8() in input/encoding.h.
class TextFile {
 public:
  /// An empty `encoding` is UTF-8, or what a byte-order mark says.
  explicit TextFile(const std::string& path, const std::string& encoding = {});

  /// Waits for at least one byte, and no more than that. Returns 0 at the end.
  std::size_t read(char* out, std::size_t capacity);

  /// For messages: the path, or "standard input".
  const std::string& name() const { return document_.name; }
  /// What the text is converted from; empty if nothing.
  const std::string& encoding() const { return document_.encoding; }

 private:
  Documents documents_;
  Document document_;
};

/// The whole of a TextFile, as valid UTF-8. Throws, naming the line, if it is not; and if it is
/// longer than `max_bytes`.
std::string read_text_file(const std::string& path, const std::string& encoding,
                           std::size_t max_bytes);

}  // namespace plaudit
