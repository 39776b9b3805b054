#pragma once

#include <memory>
#include <vector>

#include "input/document.h"
#include "input/source.h"
#include "input/table_host.h"

namespace plaudit {

/// Reads the sheet of reviews and any others with its columns, since exports spill over or split.
std::unique_ptr<Feed> open_workbook(const Document& file, std::vector<Sheet> sheets,
                                    ReadContext& reading);

}  // namespace plaudit
