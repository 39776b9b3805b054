#pragma once

#include <functional>
#include <optional>

#include "plaudit/reviews.h"
#include "plaudit/run.h"

namespace plaudit {

class IndexReader;
class PartRanker;
class Scorer;
class TallyTable;
struct OpinionTallies;
struct ReviewSample;
struct SamplePlan;
struct TallyPlan;
struct TallyView;

/// What a source can tell without having all its text read. Each answer is exactly that of the
/// scan, and where there is none the caller scans. `reviews` are the source's, with any selection.
class Shortcuts {
 public:
  virtual ~Shortcuts() = default;

  virtual const IndexReader& index() const = 0;

  /// As the next, but lends the source's own ids instead of copying them. False if it has no
  /// answer.
  virtual bool view_tallies(const Reviews& reviews, const PartRanker& ranker, const RunOptions& run,
                            const std::function<void(const TallyView&)>& use) const = 0;
  virtual std::optional<TallyTable> tally(const Reviews& reviews, const PartRanker& ranker,
                                          const RunOptions& run) const = 0;
  virtual std::optional<OpinionTallies> tally(const Reviews& reviews, const Scorer& scorer,
                                              const TallyPlan& plan,
                                              const RunOptions& run) const = 0;
  virtual std::optional<ReviewSample> sample(const Reviews& reviews, const SamplePlan& plan,
                                             const RunOptions& run) const = 0;
};

}  // namespace plaudit
