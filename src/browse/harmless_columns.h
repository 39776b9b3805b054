// Which columns may be shown without being asked for. Only the name decides: few values are no sign
// of safety, since a small shop's reviewers have few e-mail addresses too. docs/server.md lists
// them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "plaudit/reviews.h"

namespace plaudit {

/// Of a table of reviews. A bare "name" or "city" is not among them: it may be the reviewer's.
std::vector<std::string> harmless_review_columns();
/// Of a table of entities.
std::vector<std::string> harmless_entity_columns();

/// Whether one of `names` finds this column.
bool is_among(const std::vector<std::string>& names, std::string_view column);

/// The columns but the id that `names` find in every one of the files, as the first file spells
/// them.
std::vector<std::string> columns_in_every_file(const Reviews& reviews,
                                               const std::vector<std::string>& names,
                                               const RunOptions& run);

}  // namespace plaudit
