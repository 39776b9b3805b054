#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "binding.h"

namespace plaudit::python {

/// A capsule that holds an Arrow stream, and a function that raises whatever made the stream fail.
using Stream = std::pair<nb::object, std::function<void()>>;
using ReadColumns = std::function<Stream(const std::vector<std::string>&)>;

/// Given a path and whether it is a workbook, returns its column names and a way to read them.
using OpenTable = std::function<std::pair<std::vector<std::string>, ReadColumns>(
    const std::filesystem::path&, bool)>;

decltype(InputOptions::open_table) table_opener(OpenTable open);

}  // namespace plaudit::python
