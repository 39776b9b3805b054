#pragma once

#include "engine/shortcuts.h"
#include "index/reader.h"

namespace plaudit::index {

/// The one place that decides which questions an index answers without reading all its text.
class IndexShortcuts final : public Shortcuts {
 public:
  /// The index must outlive it.
  explicit IndexShortcuts(const IndexReader& index) : index_(index) {}

  const IndexReader& index() const override { return index_; }

  bool view_tallies(const Reviews& reviews, const PartRanker& ranker, const RunOptions& run,
                    const std::function<void(const TallyView&)>& use) const override;
  std::optional<TallyTable> tally(const Reviews& reviews, const PartRanker& ranker,
                                  const RunOptions& run) const override;
  std::optional<OpinionTallies> tally(const Reviews& reviews, const Scorer& scorer,
                                      const TallyPlan& plan, const RunOptions& run) const override;
  std::optional<ReviewSample> sample(const Reviews& reviews, const SamplePlan& plan,
                                     const RunOptions& run) const override;

 private:
  const IndexReader& index_;
};

}  // namespace plaudit::index
