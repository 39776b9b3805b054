// Rankings from words alone. index/shortcuts.cpp says when that is enough.
#pragma once

#include <functional>

#include "index/reader.h"
#include "rank/part_tallies.h"

namespace plaudit::index {

/// Whether the scorer leaves out reviews in other languages, and the index can tell which they are.
/// One with neither text nor findings counts them all.
bool leaves_out_foreign(const IndexReader& index, const Scorer& scorer);

/// Calls `use` with the tallies of all the entities, by the index's own word rules.
void tally_entities(const IndexReader& index, const Scorer& scorer, const RunOptions& run,
                    const std::function<void(const TallyView&)>& use);

/// `reviews` are the index's, with any selection. Not for format 1. If leaves_out_foreign(), the
/// index must have findings.
TallyTable tally_parts(const IndexReader& index, const Reviews& reviews, const PartRanker& ranker,
                       const RunOptions& run);

}  // namespace plaudit::index
