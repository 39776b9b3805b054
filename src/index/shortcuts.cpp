#include "index/shortcuts.h"

#include "index/opinion_query.h"
#include "index/rank_query.h"
#include "select/filter.h"

namespace plaudit::index {
namespace {

/// Intervals need each review's own points, and only the text tells what is said of a thing.
bool needs_only_words(const PartRanker& ranker) {
  return !ranker.moments() && ranker.scorer().counts_every_hit();
}

}  // namespace

bool IndexShortcuts::view_tallies(const Reviews& reviews, const PartRanker& ranker,
                                  const RunOptions& run,
                                  const std::function<void(const TallyView&)>& use) const {
  if (!needs_only_words(ranker) || ranker.has_parts() || has_selection(reviews) ||
      leaves_out_foreign(index_, ranker.scorer())) {
    return false;
  }
  tally_entities(index_, ranker.scorer(), run, use);
  return true;
}

std::optional<TallyTable> IndexShortcuts::tally(const Reviews& reviews, const PartRanker& ranker,
                                                const RunOptions& run) const {
  if (!needs_only_words(ranker) || !index_.manifest().schema) return std::nullopt;
  if (leaves_out_foreign(index_, ranker.scorer()) && !index_.has_findings()) return std::nullopt;
  return tally_parts(index_, reviews, ranker, run);
}

std::optional<OpinionTallies> IndexShortcuts::tally(const Reviews& reviews, const Scorer& scorer,
                                                    const TallyPlan& plan,
                                                    const RunOptions& run) const {
  using enum TallyPlan::Others;
  index_.require_text();
  if (!plan.splits.empty() || plan.parts.has_parts() || !scorer.things().empty()) {
    return std::nullopt;
  }
  if (plan.others == kEach && plan.quotes == TallyPlan::Quotes::kNone) {
    return tally_stored_stances(index_, reviews, scorer, plan, run);
  }
  if (plan.others == kPooled && !plan.ids.empty() && plan.unwanted.empty()) {
    return tally_against_pool(index_, reviews, scorer, plan, run);
  }
  return std::nullopt;
}

std::optional<ReviewSample> IndexShortcuts::sample(const Reviews& reviews, const SamplePlan& plan,
                                                   const RunOptions& run) const {
  if (plan.others_bytes == 0 || plan.has_days) return std::nullopt;
  return sample_against_pool(index_, reviews, plan, run);
}

}  // namespace plaudit::index
