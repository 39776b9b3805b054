#pragma once

#include <memory>
#include <string>
#include <vector>

#include "input/csv/csv_record.h"
#include "input/record_parser.h"

namespace plaudit {

struct CsvLayout final : Layout {
  std::unique_ptr<RecordParser> make_parser() const override;

  CsvDialect dialect;
  /// Whether it starts as a program that quotes well would write it.
  bool shows_quoting = false;
  /// Whether the file may turn out to use no quoting, as TSV dumps do.
  bool quotes_in_doubt = false;
  /// Whether the user has left it open how a field holds a quote.
  bool escapes_in_doubt = false;
  std::size_t width = 0;            ///< The number of columns.
  std::size_t needed_width = 0;     ///< Up to the last column that has a name.
  std::vector<std::string> header;  ///< Trimmed. Empty if the file has none.
};

}  // namespace plaudit
