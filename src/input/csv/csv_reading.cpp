// A file does not say how it was quoted, and the row that shows it may be a gigabyte in. So a
// record that breaks the rules is tried by the other writers' rules too, and the width of the table
// judges:
//
//     A,"he said \"no\", twice"      makes sense only with backslashes, as Spark writes
//     A<tab>"Superb" said my wife    makes sense only with no quoting, as in a dump
//
// If two readings make sense and give different rows, the user is asked. The answer rests on the
// text from the record's start on, never on earlier rows, so every thread gives the same.
// Tested in tests/input/csv_test.cpp.
#include "input/csv/csv_reading.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/messages.h"
#include "base/split.h"

namespace plaudit {
namespace {

/// A record that makes sense as it stands is not held back for a reading this much longer.
constexpr std::size_t kLongestRival = 64 << 10;

bool starts_with_digit(std::string_view text) {
  return !text.empty() && text[0] >= '0' && text[0] <= '9';
}

}  // namespace

const CsvRecord& CsvReading::read(std::string_view text, bool at_end, bool is_cut) {
  doubt_.clear();
  split_csv_record(text, 0, at_end, layout_.dialect, record_, layout_.width);
  if (record_.status == CsvRecord::Status::kIncomplete && !is_cut) return record_;
  if (layout_.escapes_in_doubt) reconsider_backslashes(text, at_end, is_cut);
  if (record_.status == CsvRecord::Status::kIncomplete && !is_cut) return record_;
  if (layout_.quotes_in_doubt && !record_.has_escaped_quotes) {
    reconsider_quotes(text, at_end, is_cut);
  }
  return record_;
}

bool CsvReading::is_regular(const CsvRecord& record) const {
  return record.status == CsvRecord::Status::kComplete && !record.has_loose_quotes &&
         record.field_count == layout_.width;
}

void CsvReading::reconsider_backslashes(std::string_view text, bool at_end, bool is_cut) {
  if (record_.status == CsvRecord::Status::kComplete) {
    if (record_.field_count < layout_.width && text.substr(0, record_.end).ends_with("\\\n")) {
      doubt_ = fmt::format(
          "this short row ends in a backslash; give {} if MySQL wrote the file, and otherwise {}",
          option("quoting", "backslash"), option("quoting", "double"));
      return;
    }
    if (text.substr(0, record_.end).find("\\\"") == std::string_view::npos) return;
    if (is_regular(record_) && text.size() > record_.end + kLongestRival) {
      text = text.substr(0, record_.end + kLongestRival);
      at_end = false;
      is_cut = true;
    }
  }
  CsvDialect dialect = layout_.dialect;
  dialect.backslashes = true;
  split_csv_record(text, 0, at_end, dialect, other_, layout_.width);
  if (other_.status == CsvRecord::Status::kIncomplete && !is_cut) {
    record_.status = CsvRecord::Status::kIncomplete;
  } else if (!is_regular(other_) || !other_.has_escaped_quotes) {
    return;
  } else if (!is_regular(record_)) {
    std::swap(record_, other_);
  } else if (record_.end != other_.end && !goes_on_well(text, at_end, is_cut)) {
    doubt_ = fmt::format(
        R"(the \" here may or may not end its field; give {} if Spark or MySQL wrote the file, )"
        "and otherwise {}",
        option("quoting", "backslash"), option("quoting", "double"));
  }
}

/// Whether the rows after the record are well written, as far as the other reading reaches and for
/// one at least. If that takes more text, the record becomes incomplete.
bool CsvReading::goes_on_well(std::string_view text, bool at_end, bool is_cut) {
  const std::size_t reach = other_.end;
  for (std::size_t at = record_.end; at < text.size() || !at_end; at = other_.end) {
    split_csv_record(text, at, at_end, layout_.dialect, other_, layout_.width);
    if (other_.status == CsvRecord::Status::kIncomplete) {
      if (!is_cut) record_.status = CsvRecord::Status::kIncomplete;
      break;
    }
    if (other_.width == 0 && other_.status == CsvRecord::Status::kComplete) continue;
    if (!is_regular(other_) || other_.has_bare_quotes) return false;
    if (other_.end >= reach) break;
  }
  return true;
}

void CsvReading::reconsider_quotes(std::string_view text, bool at_end, bool is_cut) {
  if (!is_regular(record_)) {
    CsvDialect unquoted = layout_.dialect;
    unquoted.quotes = false;
    split_csv_record(text, 0, at_end, unquoted, other_, layout_.width);
    if (is_regular(other_) || (other_.status == CsvRecord::Status::kIncomplete && !is_cut)) {
      std::swap(record_, other_);
    }
  }
  if (record_.status == CsvRecord::Status::kComplete && record_.spans_lines &&
      record_.width <= layout_.width && could_be_several_rows(text.substr(0, record_.end))) {
    doubt_ = joined_rows_cause();
  }
}

std::string CsvReading::joined_rows_cause() {
  return fmt::format(
      "a quote here joins lines that also look like rows of their own; if they are, mend the quote "
      "or give {}, and if they are one review, give {}",
      option("quoting", "none"), option("quoting", "double"));
}

/// Whether the record's first line, and at least half of the others, are whole rows. That is enough
/// for a tab or a bar, which prose seldom holds.
bool CsvReading::could_be_several_rows(std::string_view whole) const {
  std::size_t lines = 0;
  std::size_t rows = 0;
  for (std::size_t at = 0, end = 0; at < whole.size(); at = end + 1) {
    end = find_line_end(whole, at);
    const std::string_view line = whole.substr(at, end - at);
    const bool is_row = count_byte(line, layout_.dialect.separator) + 1 >= layout_.width;
    if (at == 0 && !is_row) return false;
    lines += line.empty() ? 0 : 1;
    rows += is_row ? 1 : 0;
  }
  return 2 * rows > lines;
}

bool CsvReading::joins_rows() const {
  if (!layout_.escapes_in_doubt || !record_.spans_lines || !is_regular(record_)) return false;
  for (std::size_t column = 0; layout_.width > 1 && column < layout_.width; ++column) {
    if (joins_rows(column)) return true;
  }
  return false;
}

/// Prose is full of commas, so four lines in five must have just the cells that would make a row,
/// and those must be like the record's own.
bool CsvReading::joins_rows(std::size_t column) const {
  const CsvField& field = record_.fields[column];
  const std::string_view text = field.text;
  if (field.escapes != CsvField::Escapes::kNone || text.find('\n') == std::string_view::npos) {
    return false;
  }
  bool is_telling = false;
  const auto is_row = [&](std::string_view line, std::size_t place, std::size_t last) {
    if (place + count_byte(line, layout_.dialect.separator) != last) return false;
    // A list in prose, with a comma at the end of each line.
    if (column == 0 && layout_.width == 2 && trimmed(line).ends_with(',')) return false;
    for (const std::string_view cell : split(line, layout_.dialect.separator)) {
      if (cell.starts_with(' ') && place > 0 && !layout_.dialect.padded) return false;
      const std::string_view own = trimmed(record_.fields[place].text);
      if (place++ == column || own.empty() || is_blank(cell)) continue;
      if (starts_with_digit(own) != starts_with_digit(trimmed(cell))) return false;
      is_telling = is_telling || starts_with_digit(own) || own == trimmed(cell);
    }
    return true;
  };
  std::size_t rows = 0;
  std::size_t others = 0;
  for (std::size_t at = 0, end = 0; at <= text.size(); at = end + 1) {
    end = std::min(text.find('\n', at), text.size());
    const std::string_view line = text.substr(at, end - at);
    if (at > 0 && end < text.size() && is_blank(line)) continue;
    const bool fits =
        is_row(line, at == 0 ? column : 0, end == text.size() ? column : layout_.width - 1);
    ++(fits ? rows : others);
  }
  const bool has_inch_mark = starts_with_digit(text.substr(text.size() - 1));
  return rows >= 4 * others &&
         (is_telling || (!layout_.shows_quoting && (has_inch_mark || rows > 2)));
}

}  // namespace plaudit
