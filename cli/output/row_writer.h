#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

#include "invocation.h"
#include "output/output.h"
#include "output/row_sink.h"

namespace plaudit::cli {

enum class Format { kTable, kCsv, kTsv, kJson, kJsonLines, kParquet };

/// What --format says; else what the extension of -o says; else a table on a terminal, or CSV.
Format output_format(const Invocation& call);

/// Streams rows to where, and in the format that, row_output_flags() ask for. Make it before the
/// work starts, so that a bad -o is refused at once. Nothing is written before the first row.
class RowWriter {
 public:
  /// A name that an earlier column has gets a suffix, as in "total_2".
  RowWriter(Invocation& call, std::vector<Column> columns);

  Format format() const { return format_; }
  /// Whether kJson columns are shown. If not, their cells are still given, and may be null.
  bool shows_json() const { return format_ == Format::kJson || format_ == Format::kJsonLines; }

  void write(std::span<const Cell> row);
  void write(std::initializer_list<Cell> row) { write(std::span(row.begin(), row.size())); }
  /// Hands the rows so far to a reader that is waiting on a pipe or a terminal.
  void flush();
  /// Without this call, a file named by -o stays as it was.
  void finish();

 private:
  Format format_;
  Output output_;
  std::vector<std::size_t> shown_columns_;
  std::vector<Cell> shown_cells_;
  std::unique_ptr<RowSink> sink_;
};

}  // namespace plaudit::cli
