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
  TallyTable table = PartRanker(scorer, {}, {}).tally(reviews, run);
  if (!scorer.is_reader() && !scorer.is_for_english()) {
    tallies.table() = std::move(table);
    return tallies;
  }
  for (std::uint32_t entity = 0; entity < table.ids().size(); ++entity) {
    const std::vector<std::int64_t> row = table.rows().flat(entity);
    if (row[kReviews] > 0) tallies.table().add(table.ids()[entity], row.data());
  }
  return tallies;
}

Ranking rank(const Tallies& tallies, const RankOptions& options) {
  return rank(view_of(tallies), options);
}

Ranking rank(const Reviews& reviews, const Scorer& scorer, const RankOptions& options,
             const RunOptions& run) {
  std::vector<RankingPart> parts = rank_parts(reviews, scorer, options, {}, run);
  return parts.empty() ? Ranking{.categories = scorer.categories()} : std::move(parts[0].ranking);
}

std::vector<RankingPart> rank_parts(const Reviews& reviews, const Scorer& scorer,
                                    const RankOptions& options, const Breakdown& breakdown,
                                    const RunOptions& run) {
  const PartRanker ranker(scorer, options, breakdown);
  const Heartbeat heartbeat(run);
  return ranker.rank(ranker.tally(reviews, heartbeat.run()), heartbeat);
}

}  // namespace plaudit
