#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "rank/part_tallies.h"

namespace plaudit {

/// One entity's score in each period in which it has enough reviews, oldest first.
struct Trend {
  std::string group;
  std::string id;
  std::vector<std::pair<std::int32_t, Points>> scores;
};

/// Fills in the scores of these entities, also for periods in which they are not among the top.
/// `table` is from `ranker`, which has a period.
void add_scores(const PartRanker& ranker, const TallyTable& table, std::vector<Trend>& trends,
                const Heartbeat& heartbeat = {});

}  // namespace plaudit
