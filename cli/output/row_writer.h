#pragma once

#include <initializer_list>
#include <memory>
#include <vector>

#include "invocation.h"
#include "jobs/table.h"
#include "output/output.h"

namespace plaudit::cli {

using jobs::Cell;
using jobs::Column;

/// In the format that --format says; else that of the extension of -o; else a table on a terminal,
/// or CSV.
std::unique_ptr<display::RowTarget> rows_as_asked(Invocation& call, Output& output);

/// The rows of a command that is no job. Make it before the work starts, so that a bad -o is
/// refused at once.
class RowWriter {
 public:
  explicit RowWriter(Invocation& call) : output_(call), rows_(rows_as_asked(call, output_)) {}
  RowWriter(Invocation& call, std::vector<Column> columns) : RowWriter(call) {
    rows_->start(std::move(columns));
  }

  display::RowTarget& target() { return *rows_; }
  void write(std::initializer_list<Cell> row) { rows_->write({row.begin(), row.size()}); }
  /// Without this call, a file named by -o stays as it was.
  void finish() {
    rows_->finish();
    output_.commit();
  }

 private:
  Output output_;
  std::unique_ptr<display::RowTarget> rows_;
};

}  // namespace plaudit::cli
