#include "input/csv/csv_parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/messages.h"
#include "input/csv/csv_marks.h"
#include "input/csv/csv_reading.h"

namespace plaudit {
namespace {

using Status = CsvRecord::Status;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kMySqlNull = "\\N";

/// Regular rows are cut at the marks that the vector kernel leaves. Every other row, and with the
/// plain kernel every row, goes through split_csv_record().
class CsvParser final : public RecordParser {
 public:
  explicit CsvParser(const CsvLayout& layout)
      : layout_(layout),
        key_column_(
            std::min(layout.columns.id.value_or(layout.columns.texts[0]), layout.width - 1)),
        marks_(std::max<std::size_t>(2048, 16 * layout.width)),
        reading_(layout) {
    for (const std::string& name : layout.header) {
      names_.push_back(name_key(name));
      if (!name.empty()) name_lengths_[initial_of(name)] |= length_bit(name);
    }
  }

  std::optional<std::size_t> guess_start(std::string_view text) override {
    constexpr int kMostTries = 200;
    std::size_t start = 0;
    std::optional<std::size_t> first;
    for (int tries = 0; tries < kMostTries; ++tries) {
      start = 1 + (layout_.dialect.keeps_bare_cr ? std::min(text.find('\n', start), text.size())
                                                 : find_line_end(text, start));
      if (start > text.size()) break;
      if (looks_like_rows(text.substr(start, 16 << 10))) return start;
      if (!first) first = start;
    }
    return first;
  }

  std::size_t parse(std::string_view text, bool at_end, Rows& rows) override {
    survey_csv(text, layout_.line_end, survey_);
    const bool valid = std::ranges::all_of(survey_.beyond_ascii, [&](std::string_view part) {
      return is_utf8_so_far(part, at_end || part.end() != text.end());
    });
    std::size_t at = 0;
    while (at < text.size()) {
      if (valid) {
        mark_csv(survey_, at, layout_.dialect, layout_.quotes_in_doubt, marks_);
        at += add_marked_rows(text.substr(at), at_end, rows);
      }
      if (at == text.size()) break;
      const std::size_t length = add_record(text.substr(at), at_end, valid, rows);
      if (length == 0) break;
      at += length;
    }
    return at;
  }

  std::optional<std::size_t> line_count() const override { return survey_.line_count; }

 private:
  bool looks_like_rows(std::string_view text) {
    for (std::size_t at = 0, seen = 0; seen < 2; at = trial_.end) {
      split_csv_record(text, at, /*at_end=*/false, layout_.dialect, trial_, layout_.width);
      if (trial_.status == Status::kIncomplete) return true;
      if (trial_.status != Status::kComplete || trial_.has_loose_quotes) return false;
      if (trial_.width == 0) continue;
      if (trial_.field_count < layout_.width || trial_.width > layout_.width) return false;
      // The end of a quoted review, read as a row, has a closing quote that nothing opened.
      if (layout_.dialect.quotes && count_byte(text.substr(at, trial_.end - at), '"') % 2 != 0) {
        return false;
      }
      ++seen;
    }
    return true;
  }

  template <class Value>
  void add_row(std::string_view key, const char* where, Rows& rows, Value value) const {
    const ColumnChoice& columns = layout_.columns;
    if (!rows.add_id(columns.id ? key : layout_.file_id, where)) return;
    const auto cell = [&](std::size_t column) -> std::string_view {
      return column < layout_.width ? value(column) : layout_.constant(column);
    };
    for (const std::size_t column : columns.texts) rows.add_text(cell(column));
    for (const std::size_t column : columns.kept) rows.add_kept(cell(column));
  }

  static std::string_view unescaped(const CsvField& field, Rows& rows) {
    if (field.escapes == CsvField::Escapes::kNone) return field.text;
    char* const memory = rows.allocate(field.text.size());
    return {memory, field.unescape(memory)};
  }

  /// Returns how much of the text it has used.
  [[gnu::flatten, gnu::noinline]] std::size_t add_marked_rows(std::string_view text, bool at_end,
                                                              Rows& rows) {
    const char* const data = text.data();
    const std::size_t width = layout_.width;
    const std::size_t longest = layout_.max_record_bytes;
    const bool quotes = layout_.dialect.quotes;
    const bool padded = layout_.dialect.padded;
    const bool keeps_bare_cr = layout_.dialect.keeps_bare_cr;
    const std::uint32_t* escapes = marks_.escapes.data();
    const std::uint32_t* ends = marks_.ends.data();
    const std::uint32_t* last_end = ends + marks_.end_count;
    while (last_end > ends && !is_line_end(data[last_end[-1]])) --last_end;

    std::size_t start = 0;
    for (const std::uint32_t* line_end = ends; ends < last_end;
         start = *line_end + 1, ends = ++line_end) {
      while (!is_line_end(data[*line_end])) ++line_end;
      const std::size_t length = *line_end - start;
      if (length == 0) continue;

      const auto field = [&](std::size_t column) {
        const char* const first = data + (column == 0 ? start : ends[column - 1] + 1);
        const std::size_t quoted = (*first == '"') & quotes;
        return std::string_view(first + quoted, data + ends[column] - quoted);
      };
      const bool may_go_on = data[*line_end] == '\r' && keeps_bare_cr &&
                             (*line_end + 1 == text.size() || data[*line_end + 1] != '\n');
      const bool is_plain = *escapes > *line_end;
      const bool regular = line_end + 1 == ends + width && length <= longest && !may_go_on &&
                           (is_plain || !may_join_rows(text.substr(start, length)));

      std::string_view key = regular ? field(key_column_) : std::string_view();
      while (padded && key.starts_with(' ')) key.remove_prefix(1);
      if (may_be_no_review(key)) [[unlikely]] {
        const std::size_t end = start + add_record(text.substr(start), at_end, true, rows);
        while (line_end < last_end && *line_end + 1 < end) ++line_end;
        // The marks hold on only from a line end that they too have outside quotes.
        if (line_end == last_end || *line_end + 1 != end || !is_line_end(data[*line_end])) {
          return end;
        }
      } else if (is_plain && !padded) [[likely]] {
        add_row(key, data + start, rows, field);
        continue;
      } else {
        const auto value = [&](std::size_t column) {
          std::string_view inside = field(column);
          if (inside.data() + inside.size() != data + ends[column]) {
            const bool has_quotes = inside.find('"') != std::string_view::npos;
            return has_quotes ? unescaped({inside, CsvField::Escapes::kDoubled}, rows) : inside;
          }
          while (padded && inside.starts_with(' ')) inside.remove_prefix(1);
          return inside;
        };
        add_row(value(key_column_), data + start, rows, value);
      }
      while (*escapes < *line_end) ++escapes;
    }
    return start;
  }

  /// Whether the last of several lines has a separator, and not as prose has.
  bool may_join_rows(std::string_view record) const {
    if (record.find('\n') == std::string_view::npos) return false;
    const std::string_view last_line = record.substr(record.rfind('\n'));
    const std::size_t first = last_line.find(layout_.dialect.separator);
    return first != std::string_view::npos &&
           (layout_.dialect.padded || !last_line.substr(first + 1).starts_with(' '));
  }

  /// Whether a row with this key could be without an id, a header, or a totals row.
  bool may_be_no_review(std::string_view key) const {
    return is_blank(key) || may_be_name(key) || is_totals_label(key) || key == kMySqlNull;
  }

  static std::uint8_t initial_of(std::string_view cell) { return cell[0] | 0x20; }
  static std::uint64_t length_bit(std::string_view cell) {
    return std::uint64_t{1} << cell.size() % 64;
  }

  /// Of a column, in any case.
  bool may_be_name(std::string_view cell) const {
    return (name_lengths_[initial_of(cell)] & length_bit(cell)) != 0 ||
           (cell[0] == kByteOrderMark[0] && cell.starts_with(kByteOrderMark));
  }

  /// Returns the record's length, or 0 if it is incomplete.
  [[gnu::noinline]] std::size_t add_record(std::string_view text, bool at_end, bool known_valid,
                                           Rows& rows) {
    const std::size_t all = text.size();
    const bool over_limit = all > layout_.max_record_bytes;
    if (over_limit) text = text.substr(0, layout_.max_record_bytes + 1);

    const CsvRecord& record = reading_.read(text, at_end && !over_limit, over_limit);
    if (record.status == Status::kIncomplete) {
      if (!over_limit) return 0;
      layout_.refuse_long_record(rows, text.data(),
                                 record.in_quotes ? "a quote here may never close: " : "");
      return all;
    }

    const std::string_view whole = text.substr(0, record.end);
    if (!known_valid && !layout_.check_encoding(rows, whole)) return whole.size();
    const Header header = as_header(record);
    if (header == Header::kOther) {
      rows.add_flaw(Flaw::Kind::kFatal, text.data(),
                    "this is a second header, with its columns in other places; give the files "
                    "one by one instead of joining them");
    } else if (!reading_.doubt().empty()) {
      rows.add_flaw(Flaw::Kind::kFatal, text.data(), reading_.doubt());
    } else if (record.spans_lines && may_join_rows(whole.substr(0, whole.size() - 1)) &&
               reading_.joins_rows()) {
      rows.add_flaw(Flaw::Kind::kFatal, text.data(), CsvReading::joined_rows_cause());
    } else if (header == Header::kSame) {
      return whole.size();
    } else if (std::string cause = fault(record, whole); !cause.empty()) {
      rows.add_flaw(Flaw::Kind::kBad, text.data(), std::move(cause));
    } else if (record.width > 0) {
      add_split_row(record, text.data(), rows);
    }
    return whole.size();
  }

  void add_split_row(const CsvRecord& record, const char* where, Rows& rows) const {
    const auto value = [&](std::size_t column) {
      return column < record.fields.size() ? unescaped(record.fields[column], rows)
                                           : std::string_view();
    };
    const std::vector<std::size_t>& texts = layout_.columns.texts;
    const std::string_view key = value(key_column_);
    // Only with no words, since there are businesses of that name.
    const bool is_totals = is_totals_label(key) && std::ranges::all_of(texts, [&](std::size_t i) {
                             return letters_in(value(i)) == 0;
                           });
    if (rows.needs_id() && (is_totals || (layout_.columns.id && key == kMySqlNull))) {
      rows.add_flaw(Flaw::Kind::kNoId, where);
      return;
    }
    if (record.field_count < layout_.needed_width) {
      const auto is_cut = [&](std::size_t i) {
        return i >= record.field_count && i < layout_.width;
      };
      rows.add_doubt(Flaw::Kind::kShort, where,
                     std::ranges::any_of(layout_.columns.main_texts(), is_cut));
    }
    add_row(key, where, rows, value);
  }

  /// Why the record cannot be used; empty if it can.
  std::string fault(const CsvRecord& record, std::string_view whole) const {
    const bool is_unclosed = record.status == Status::kUnclosedQuote;
    if (!is_unclosed && record.width <= layout_.width) return {};
    const std::string cause =
        is_unclosed ? std::string(kUnclosedQuoteCause)
                    : fmt::format("the row has {} fields, but the {} has {}", record.width,
                                  layout_.header.empty() ? "table" : "header", layout_.width);
    if (!layout_.dialect.backslashes && whole.find('\\') != std::string_view::npos) {
      return fmt::format("{}; if a backslash escapes the sign after it, give {}", cause,
                         option("quoting", "backslash"));
    }
    return is_unclosed ? fmt::format("{}; if the file uses no quoting, give {}", cause,
                                     option("quoting", "none"))
                       : cause + "; a text that holds the separator must be in quotes";
  }

  enum class Header { kNone, kSame, kOther };

  /// Files that were joined with cat have further headers.
  Header as_header(const CsvRecord& record) const {
    const auto is_like_name = [&](const CsvField& field) {
      return !is_blank(field.text) &&
             may_be_name(layout_.dialect.padded ? trimmed(field.text) : field.text);
    };
    if (names_.size() < 2 || record.fields.size() <= key_column_) return Header::kNone;
    const bool has_key = is_like_name(record.fields[key_column_]);
    if (!has_key && (record.field_count == layout_.width ||
                     std::ranges::none_of(record.fields, is_like_name))) {
      return Header::kNone;
    }

    std::vector<std::string> found;
    found.reserve(record.fields.size());
    for (const CsvField& field : record.fields) {
      std::erase(found.emplace_back(name_key(trimmed(field.text))), '"');
    }
    const auto is_found = [&](const std::string& name) {
      return !name.empty() && std::ranges::find(found, name) != found.end();
    };
    if (std::ranges::count_if(names_, is_found) < 2) return Header::kNone;
    // A review in which two cells happen to be names is no header.
    if (found != names_ && !is_found(names_[key_column_])) return Header::kNone;
    bool is_same = record.width <= layout_.width;
    ColumnChoice(layout_.columns).for_each([&](std::size_t column) {
      is_same = is_same && (column >= layout_.width ||
                            (column < found.size() && found[column] == names_[column]));
    });
    return is_same ? Header::kSame : Header::kOther;
  }

  const CsvLayout& layout_;
  std::size_t key_column_;
  std::vector<std::string> names_;                 // As keys.
  std::array<std::uint64_t, 256> name_lengths_{};  // By initial, a bit for each.
  CsvSurvey survey_;
  CsvMarks marks_;
  CsvReading reading_;
  CsvRecord trial_;
};

}  // namespace

std::unique_ptr<RecordParser> CsvLayout::make_parser() const {
  return std::make_unique<CsvParser>(*this);
}

}  // namespace plaudit
