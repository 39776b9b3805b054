#pragma once

#include "rank/part_tallies.h"

namespace plaudit {

/// Reads every review, and adds up the tallies that the ranker needs. Warns of what was left out.
TallyTable scan_tallies(const Reviews& reviews, const PartRanker& ranker, const RunOptions& run);

}  // namespace plaudit
