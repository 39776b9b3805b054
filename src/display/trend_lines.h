#pragma once

#include "display/text_output.h"
#include "rank/part_tallies.h"
#include "select/entity_table.h"

namespace plaudit::display {

/// Draws the score over time of each entity that the ranking lists in some period.
void write_trend_lines(const PartRanker& ranker, const TallyTable& tallies,
                       const EntityTable* entities, TextOutput& output);

}  // namespace plaudit::display
