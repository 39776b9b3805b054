#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "input/record_parser.h"

namespace plaudit {

/// For formats with one record a line.
class LineParser : public RecordParser {
 public:
  explicit LineParser(const Layout& layout) : layout_(layout) {}

  std::optional<std::size_t> guess_start(std::string_view text) final;
  std::size_t parse(std::string_view text, bool at_end, Rows& rows) final;

 private:
  /// The line is UTF-8, and comes without its end.
  virtual void add_line(std::string_view line, Rows& rows) = 0;

  const Layout& layout_;
};

/// Plain text. Every line is a review, an empty one too, so that each gets its answer.
struct PlainLayout final : Layout {
  std::unique_ptr<RecordParser> make_parser() const override;

  /// A gate that has only guessed the format must not pass JSON, whose escapes hide words.
  bool refuses_json = false;
};

}  // namespace plaudit
