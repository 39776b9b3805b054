#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "binding.h"
#include "input/table_host.h"

namespace plaudit::python {

/// A capsule that holds an Arrow stream, and a function that raises whatever made the stream fail.
using Stream = std::pair<nb::object, std::function<void()>>;
using ReadColumns = std::function<Stream(const std::vector<std::string>&)>;

/// The members of StoredStrings::Chunk, with the codec as its number.
using StoredChunk = std::tuple<std::uint64_t, std::uint64_t, std::uint64_t, std::uint64_t, int>;
/// Given a column's position, returns the members of its StoredStrings, if it has any.
using LocateStrings =
    std::function<std::optional<std::pair<bool, std::vector<StoredChunk>>>(std::size_t)>;

/// Given a path and its partitions, returns the column names and two ways to read them.
using OpenParquet = std::function<std::tuple<std::vector<std::string>, ReadColumns, LocateStrings>(
    const std::filesystem::path&, const std::vector<std::pair<std::string, std::string>>&)>;
/// Given a path, returns each sheet's name and CSV.
using ReadSheets = std::function<std::vector<std::tuple<std::string, nb::bytes, bool>>(
    const std::filesystem::path&)>;
using TableReaders = std::pair<OpenParquet, ReadSheets>;

TableHost table_host(TableReaders readers);

}  // namespace plaudit::python
