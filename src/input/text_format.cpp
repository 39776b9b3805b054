#include "input/text_format.h"

#include <algorithm>

#include "input/csv/csv_layout.h"
#include "input/json/json_layout.h"
#include "input/line_parser.h"
#include "input/text_feed.h"

namespace plaudit {
namespace {

/// Whether the job can use plain lines, and nothing says that this is a table.
bool may_be_plain(const Document& document, const ReadContext& reading) {
  const InputOptions& options = reading.options;
  const std::string& extension = document.extension;
  const auto is_required = [](const Attribute& attribute) { return attribute.is_required; };
  return std::ranges::none_of(reading.attributes, is_required) &&
         (reading.accepts_plain_lines || options.id_from_filename) &&
         options.format == InputFormat::kAuto && !options.separator && options.id_column.empty() &&
         options.text_columns.empty() && options.keep_columns.empty() &&
         (extension.empty() || extension == "txt" || extension == "text");
}

std::unique_ptr<Layout> plain_layout(const Document& document, ReadContext& reading) {
  auto layout = std::make_unique<PlainLayout>();
  layout->columns = choose_columns({{reading.lists_entities ? "id" : "text"}}, reading);
  layout->columns.note = reading.lists_entities                          ? "one id a line"
                         : reading.options.format == InputFormat::kLines ? ""
                                                                         : "one review a line";
  layout->skips_long_lines = reading.is_gate;
  layout->refuses_json = reading.is_gate && reading.options.format == InputFormat::kAuto;
  announce(layout->columns, document.name, reading);
  return layout;
}

bool is_json(LayoutSample& sample, const Document& document, const InputOptions& options) {
  if (options.format == InputFormat::kJsonLines || options.format == InputFormat::kJsonArray) {
    return true;
  }
  return options.format == InputFormat::kAuto && !options.separator &&
         (document.extension.find("json") != std::string::npos || looks_like_json(sample));
}

/// Null for an empty JSON array.
std::unique_ptr<Layout> find_layout(LayoutSample& sample, const Document& document,
                                    ReadContext& reading) {
  if (is_json(sample, document, reading.options)) {
    return find_json_layout(sample, document, reading);
  }
  const bool is_lines = reading.options.format == InputFormat::kLines;
  sample.see_whole_line(/*or_past_limit=*/is_lines && reading.is_gate);
  if (is_lines) return plain_layout(document, reading);
  const bool or_plain_lines = may_be_plain(document, reading);
  if (auto layout = find_csv_layout(sample, document, reading, or_plain_lines)) return layout;
  return plain_layout(document, reading);
}

}  // namespace

std::unique_ptr<Feed> open_text(Document document, ReadContext& reading) {
  LayoutSample sample(document, reading);
  for (std::size_t left = reading.options.skip_lines.value_or(0); left > 0 && sample.skip_line();) {
    --left;
  }
  if (sample.is_all() && is_blank(sample.text())) return nullptr;

  std::unique_ptr<Layout> layout = find_layout(sample, document, reading);
  if (!layout) return nullptr;
  if (reading.options.id_from_filename) layout->file_id = document.stem;
  if (layout->columns.is_one_entity) layout->file_id = kOnlyEntity;
  layout->encoding = document.encoding;
  layout->max_record_bytes = reading.options.max_record_bytes;
  layout->line_end = sample.line_end();
  const std::uint64_t line = sample.line();
  return make_text_feed(std::move(document), std::move(layout), line, reading);
}

}  // namespace plaudit
