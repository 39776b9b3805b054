#pragma once

#include "index/reader.h"

namespace plaudit::index {

/// Reads every byte, and verifies that the parts agree. Throws at the first damage.
void check_index(const IndexReader& index, const RunOptions& run);

}  // namespace plaudit::index
