#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "report/findings.h"

namespace plaudit {

/// The report's table, as HTML.
struct PageTable {
  std::string category_headers;
  std::string bodies;
  std::size_t score_width = 0;  ///< In characters.
  std::size_t categories_shown = 0;
};

/// Of very many categories, the heat map shows those that the listed entities got most points from.
PageTable render_table(const Findings& findings, const Scorer& scorer);

}  // namespace plaudit
