#pragma once

#include <string>
#include <string_view>

#include "input/csv/csv_parser.h"

namespace plaudit {

/// Splits a record by the file's dialect or, where that makes no sense, by one that does.
class CsvReading {
 public:
  explicit CsvReading(const CsvLayout& layout) : layout_(layout) {}

  /// Splits the record that `text` starts with. With `is_cut`, no more text will come, though the
  /// file goes on. The record lasts until the next call.
  const CsvRecord& read(std::string_view text, bool at_end, bool is_cut);

  /// Why the last record could as well be read in another way; empty if it could not.
  const std::string& doubt() const { return doubt_; }

  /// Whether a quoted field of the last record looks just like several rows of the table.
  bool joins_rows() const;
  static std::string joined_rows_cause();

 private:
  bool is_regular(const CsvRecord& record) const;
  void reconsider_backslashes(std::string_view text, bool at_end, bool is_cut);
  bool goes_on_well(std::string_view text, bool at_end, bool is_cut);
  void reconsider_quotes(std::string_view text, bool at_end, bool is_cut);
  bool could_be_several_rows(std::string_view whole) const;
  bool joins_rows(std::size_t column) const;

  const CsvLayout& layout_;
  CsvRecord record_;
  CsvRecord other_;
  std::string doubt_;
};

}  // namespace plaudit
