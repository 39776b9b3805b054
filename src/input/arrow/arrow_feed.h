#pragma once

#include <memory>

#include "input/document.h"
#include "input/source.h"

namespace plaudit {

/// Reads a Parquet file or a workbook, through InputOptions::open_table.
std::unique_ptr<Feed> open_table_file(const std::string& path, const Document& document,
                                      ReadContext& reading);

}  // namespace plaudit
