#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "input/parquet/stored_strings.h"
#include "input/partitions.h"
#include "plaudit/reviews.h"

namespace plaudit {

struct Sheet {
  std::string name;
  std::string csv;  ///< With commas and double quotes. An empty row is an empty line.
  bool counts_days_from_1904 = false;
};

class ParquetFile : public TableFile {
 public:
  /// Set if the engine can decode the column itself. If so, open() is not asked for it.
  virtual std::optional<StoredStrings> stored_strings(std::size_t column) = 0;
};

/// As InputOptions::open_table, this leaves more to the engine than any other function can: which
/// folders are partitions, and where in a workbook the reviews are.
struct TableHost {
  /// Each partition becomes a column, unless the file has one of that name.
  std::function<std::unique_ptr<ParquetFile>(const std::string& path,
                                             const std::vector<Partition>&)>
      open_parquet;
  std::function<std::vector<Sheet>(const std::string& path)> read_sheets;

  std::unique_ptr<TableFile> operator()(const std::string& path, TableFile::Kind /*kind*/) const {
    return open_parquet(path, {});
  }
};

}  // namespace plaudit
