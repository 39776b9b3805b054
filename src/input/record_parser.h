#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "input/columns.h"
#include "input/document.h"
#include "input/rows.h"

namespace plaudit {

/// Turns the text of one file into rows, for one thread.
class RecordParser {
 public:
  /// So many bytes after the text must be readable.
  static constexpr std::size_t kPadding = 64;

  virtual ~RecordParser() = default;

  /// Where a record probably starts, in text that was cut from the middle of the file.
  virtual std::optional<std::size_t> guess_start(std::string_view text) = 0;

  /// Adds the records of `text`, which starts at one, and returns where the first incomplete one
  /// starts. What it makes of a record must not depend on where the text was cut.
  virtual std::size_t parse(std::string_view text, bool at_end, Rows& rows) = 0;

  /// How often the last text had Layout::line_end, if parse() counted that on its way.
  virtual std::optional<std::size_t> line_count() const { return std::nullopt; }
};

/// What the start of a text file tells about the rest.
struct Layout {
  virtual ~Layout() = default;
  virtual std::unique_ptr<RecordParser> make_parser() const = 0;

  /// Announces `columns`, which were chosen among the file's `own` and its partitions.
  void settle(std::span<const Column> own, const Document& document, ReadContext& reading);
  /// The value of a column that comes after the file's own.
  std::string_view constant(std::size_t column) const {
    return partitions[column - own_columns].value;
  }

  /// Adds the flaw for a record that is longer than the limit.
  void refuse_long_record(Rows& rows, const char* where, std::string_view hint = {}) const;
  /// Adds the flaw for a record that is not UTF-8, and returns false, if it is one.
  bool check_encoding(Rows& rows, std::string_view record) const;

  ColumnChoice columns;
  std::size_t own_columns = 0;
  std::vector<Partition> partitions;
  std::string file_id;  ///< The id of every row, if there is no id column.
  std::string encoding;
  std::size_t max_record_bytes = 0;
  char line_end = '\n';
  bool skips_long_lines = false;  ///< A line past the limit is a bad row, not the end of the run.
};

std::string long_record_cause(std::size_t max_record_bytes);

/// Whether the text is UTF-8, apart from a last character that may be cut short.
bool is_utf8_so_far(std::string_view text, bool at_end);

}  // namespace plaudit
