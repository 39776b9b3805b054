// Rankings from words alone. index/shortcuts.cpp says when that is enough.
#pragma once

#include <functional>

#include "index/reader.h"
#include "rank/part_tallies.h"

namespace plaudit::index {

/// Calls `use` with the tallies of all the entities, by the index's own word rules.
void tally_entities(const IndexReader& index, const Scorer& scorer, const RunOptions& run,
                    const std::function<void(const TallyView&)>& use);

/// `reviews` are the index's, with any selection. Not for format 1.
TallyTable tally_parts(const IndexReader& index, const Reviews& reviews, const PartRanker& ranker,
                       const RunOptions& run);

}  // namespace plaudit::index
