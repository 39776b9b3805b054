#pragma once

#include <cstddef>
#include <vector>

#include "input/headings.h"

namespace plaudit {

/// What a file's header says of how to take its cells. Numbers are places among a row's texts, or
/// among its kept values.
struct CellPlan {
  std::vector<ColumnHeading> headings;  ///< One for each text.
  /// Texts such as "positive" beside a comment, which may hold a count or a score instead.
  std::vector<std::size_t> texts_or_figures;
  /// The kept dates of a workbook whose day numbers count from 1904.
  std::vector<std::size_t> days_from_1904;

  /// Where the date says "2 months ago", another column may have the real one.
  struct StandIn {
    std::size_t date;
    std::size_t stand_in;
  };
  std::vector<StandIn> stand_ins;
};

}  // namespace plaudit
