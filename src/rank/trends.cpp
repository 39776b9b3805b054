#include "rank/trends.h"

#include <map>

namespace plaudit {

void add_scores(const PartRanker& ranker, const TallyTable& table, std::vector<Trend>& trends,
                const Heartbeat& heartbeat) {
  std::map<std::pair<std::string_view, std::string_view>, Trend*> wanted;
  for (Trend& trend : trends) wanted[{trend.group, trend.id}] = &trend;
  RankOptions uncut = ranker.options();
  uncut.top.reset();
  PartRanker(ranker.scorer(), uncut, ranker.breakdown())
      .for_each_part(
          table,
          [&](const LeanPart& part) {
            for (const RankedEntity& entity : part.ranking.entities) {
              heartbeat.beat();
              const auto found = wanted.find({part.group, entity.id});
              if (found != wanted.end()) {
                found->second->scores.emplace_back(part.period_number, entity.score);
              }
            }
          },
          heartbeat);
}

}  // namespace plaudit
