#include "plaudit/rank.h"

#include "plaudit/breakdown.h"
#include "rank/order.h"
#include "rank/part_tallies.h"

namespace plaudit {
namespace {

TallyView view_of(const Tallies& tallies) {
  return TallyView::of(tallies.categories(), tallies.table().rows(),
                       [&](std::uint32_t entity) { return tallies.id(entity); });
}

}  // namespace

Tallies tally(const Reviews& reviews, const Scorer& scorer, const RunOptions& run) {
  Tallies tallies(scorer.categories());
  tallies.table() = PartRanker(scorer, {}, {}).tally(reviews, run);
  return tallies;
}

Ranking rank(const Tallies& tallies, const RankOptions& options) {
  return rank(view_of(tallies), options);
}

Ranking rank(const Reviews& reviews, const Scorer& scorer, const RankOptions& options,
             const RunOptions& run) {
  ranked_column(scorer.categories(), options);
  const Heartbeat heartbeat(run);
  return rank(view_of(tally(reviews, scorer, heartbeat.run())), options, heartbeat);
}

std::vector<RankingPart> rank_parts(const Reviews& reviews, const Scorer& scorer,
                                    const RankOptions& options, const Breakdown& breakdown,
                                    const RunOptions& run) {
  const PartRanker ranker(scorer, options, breakdown);
  const Heartbeat heartbeat(run);
  return ranker.rank(ranker.tally(reviews, heartbeat.run()), heartbeat);
}

}  // namespace plaudit
