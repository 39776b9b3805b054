#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "input/record_parser.h"

namespace plaudit {

struct JsonLayout final : Layout {
  enum class Form {
    kLines,
    kArray,
    kSequence,  ///< Objects one after another, on any number of lines, as jq prints them.
  };

  std::unique_ptr<RecordParser> make_parser() const override;

  Form form = Form::kLines;
  std::vector<Column> fields;
  bool answers_blank_lines = false;
  /// An object that has none of these has no text. For a gate, a title alone is not the review.
  std::vector<std::size_t> main_texts;
  /// Any object may have a title or replies that the first ones lacked. So a gate takes them from
  /// each object as it comes, and they follow the last text.
  bool adds_other_texts = false;
};

/// The next item of an array or a sequence from `start` on, past any commas and array brackets. It
/// is found by its quotes and brackets alone, so it may not be valid. Nothing if the text runs out.
std::optional<std::string_view> next_json_item(std::string_view text, std::size_t start);

}  // namespace plaudit
