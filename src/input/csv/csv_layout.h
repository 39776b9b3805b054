#pragma once

#include <memory>

#include "input/csv/csv_parser.h"
#include "input/layout_sample.h"

namespace plaudit {

/// Works out the separator, the header and the columns, and skips the sample to the first row.
/// With `or_plain_lines`, returns null unless the first line is a header with a well-known name for
/// the text.
std::unique_ptr<CsvLayout> find_csv_layout(LayoutSample& sample, const Document& document,
                                           ReadContext& reading, bool or_plain_lines);

}  // namespace plaudit
