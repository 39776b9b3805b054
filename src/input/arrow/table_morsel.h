#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "input/arrow/arrow_column.h"
#include "input/parquet/paged_column.h"
#include "input/source.h"

namespace plaudit {

/// What the morsels of one frame or Parquet file share.
struct TableLayout {
  std::string file;
  std::string file_id;
  std::unique_ptr<TableFile> owner;  ///< Of a file's stream and batches, so it outlives them.
  bool needs_id = true;
  bool has_id = false;
  bool strings_are_valid = false;  ///< As in Frame.
  std::size_t text_count = 0;
  std::vector<std::string> header;  ///< The names of the texts, then that of any id.
  /// The texts, the kept values, then any id. A number is a place in TableRows::paged.
  std::vector<std::variant<ArrowColumn, std::size_t>> columns;

  Error unreadable(const ReadError& cause) const {
    return Error(file + ": cannot read it: " + cause.what());
  }
};

struct BatchRows {
  std::shared_ptr<const ArrowArray> batch;
  std::int64_t first = 0;
  std::int64_t count = 0;
};

struct TableRows {
  std::uint64_t first_row = 1;
  std::int64_t count = 0;
  std::vector<BatchRows> batches;  ///< One after the other.
  std::vector<PagedRows> paged;    ///< Side by side.
};

std::unique_ptr<Morsel> make_table_morsel(std::shared_ptr<const TableLayout> table, TableRows rows,
                                          Workspace& workspace);

}  // namespace plaudit
