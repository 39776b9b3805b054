#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "display/rows.h"
#include "plaudit/reviews.h"

namespace plaudit::cli {

/// What the program that hosts the command adds to it. Any member may be empty.
struct Host {
  decltype(InputOptions::open_table) open_table;
  /// The target writes Parquet or a workbook to the file descriptor, and leaves it open.
  std::function<std::unique_ptr<display::RowTarget>(int descriptor, TableFile::Kind)> write_table;
};

/// Runs the command line, given without the program's name, and returns the exit status. Any
/// std::exception is reported on standard error. SIGPIPE and SIGXFSZ are ignored from here on.
int run(const std::vector<std::string>& args, const Host& host = {});

}  // namespace plaudit::cli
