#include "input/line_parser.h"

#include "base/messages.h"

namespace plaudit {
namespace {

class PlainParser final : public LineParser {
 public:
  explicit PlainParser(const PlainLayout& layout) : LineParser(layout), layout_(layout) {}

 private:
  void add_line(std::string_view line, Rows& rows) override {
    // Where the lines are tallied, nobody waits for an answer and a blank one is no review.
    if (rows.needs_id() && is_blank(line)) return;
    if (layout_.refuses_json && line.starts_with("{\"") && line.ends_with('}')) {
      return rows.add_flaw(Flaw::Kind::kBad, line.data(),
                           "this is JSON, but the first line was not; choose with " +
                               option("input-format", "jsonl") + " or " +
                               option("input-format", "lines"));
    }
    if (!rows.add_id(layout_.columns.id ? line : layout_.file_id, line.data())) return;
    rows.add_text(line);
    for (std::size_t i = 0; i < layout_.columns.kept.size(); ++i) rows.add_kept(line);
  }

  const PlainLayout& layout_;
};

}  // namespace

std::optional<std::size_t> LineParser::guess_start(std::string_view text) {
  const std::size_t end = text.find(layout_.line_end);
  return end == std::string_view::npos ? std::nullopt : std::optional(end + 1);
}

std::size_t LineParser::parse(std::string_view text, bool at_end, Rows& rows) {
  const bool valid = is_utf8_so_far(text, at_end);
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find(layout_.line_end, at), text.size());
    std::string_view line = text.substr(at, end - at);
    const bool is_too_long = line.size() > layout_.max_record_bytes;
    if (is_too_long && !layout_.skips_long_lines) {
      layout_.refuse_long_record(rows, line.data());
      break;
    }
    if (end == text.size() && !at_end) return at;
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (is_too_long) {
      rows.add_flaw(Flaw::Kind::kBad, line.data(), long_record_cause(layout_.max_record_bytes));
    } else if (valid || layout_.check_encoding(rows, line)) {
      add_line(line, rows);
    }
    at = end + 1;
  }
  return text.size();
}

std::unique_ptr<RecordParser> PlainLayout::make_parser() const {
  return std::make_unique<PlainParser>(*this);
}

}  // namespace plaudit
