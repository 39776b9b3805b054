// In each of these, `reviews` are the index's, with any selection. index/shortcuts.cpp says which
// plans they take.
#pragma once

#include <optional>

#include "index/reader.h"
#include "opinion/opinion_tallies.h"
#include "opinion/sample.h"

namespace plaudit::index {

/// Each entity's opinions. Unset if no segment has stances that can stand in for the plan's.
std::optional<OpinionTallies> tally_stored_stances(const IndexReader& index, const Reviews& reviews,
                                                   const Scorer& scorer, const TallyPlan& plan,
                                                   const RunOptions& run);

/// These two give the plan's entities, and all the others as a pool.
OpinionTallies tally_against_pool(const IndexReader& index, const Reviews& reviews,
                                  const Scorer& scorer, TallyPlan plan, const RunOptions& run);
ReviewSample sample_against_pool(const IndexReader& index, const Reviews& reviews,
                                 const SamplePlan& plan, const RunOptions& run);

}  // namespace plaudit::index
