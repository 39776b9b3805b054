#pragma once

#include <string>
#include <vector>

#include "plaudit/reviews.h"

namespace plaudit {

/// The columns beside the id, text, date and rating that could serve as filters: every file has
/// them, and their values are few, short and recurring. So a reviewer's name is not among them.
std::vector<std::string> filter_columns(const Reviews& reviews, const RunOptions& run);

}  // namespace plaudit
