#pragma once

#include <cstdint>
#include <functional>

#include "base/string_table.h"
#include "input/batch.h"
#include "match/match.h"
#include "plaudit/reviews.h"
#include "plaudit/run.h"
#include "plaudit/scorer.h"
#include "rank/coverage.h"
#include "rank/review_reader.h"
#include "text/word_buffer.h"

namespace plaudit {

/// A review of a wanted entity. Valid during the call that receives it.
struct MatchedReview {
  std::uint32_t entity;  ///< Its id's number among the wanted ids.
  const Batch& batch;
  const WordBuffer& words;  ///< With positions.
  const ReviewMatches& found;

  std::uint64_t row() const { return batch.rows[found.review]; }
};

/// A word list's reviews go to the first, and the reader's to the second.
struct EntityVisitor {
  std::function<void(const MatchedReview&)> matched;
  std::function<void(std::uint32_t entity, const Batch&, const ReadReview&)> read;
};

/// Reads the reviews of the wanted entities only, and visits them in any order, on any thread, but
/// never two of one entity at once. So what is gathered need not be held once for each thread.
/// `see_batch`, if given, is shown every batch whole, concurrently.
Coverage scan_entities(const Reviews& reviews, const Scorer& scorer, const StringTable& wanted,
                       const RunOptions& run, const EntityVisitor& visit,
                       const std::function<void(const Batch&)>& see_batch = {});

}  // namespace plaudit
