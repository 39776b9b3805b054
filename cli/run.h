#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "output/row_sink.h"
#include "plaudit/reviews.h"

namespace plaudit::cli {

/// What the program that hosts the command adds to it. Any member may be empty.
struct Host {
  decltype(InputOptions::open_table) open_table;
  /// The sink writes Parquet to the file descriptor and leaves it open. No column is kJson.
  std::function<std::unique_ptr<RowSink>(const std::vector<Column>&, int descriptor)> write_parquet;
};

/// Runs the command line, given without the program's name, and returns the exit status. Any
/// std::exception is reported on standard error. SIGPIPE and SIGXFSZ are ignored from here on.
int run(const std::vector<std::string>& args, const Host& host = {});

}  // namespace plaudit::cli
