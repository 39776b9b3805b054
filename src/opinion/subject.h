#pragma once

#include <cstdint>
#include <vector>

#include "opinion/stances.h"

namespace plaudit {

/// One topic of a tally, with all that it takes to find the very reviews that were counted. The
/// other topics' terms are among them, since a longer term hides a shorter one.
struct Subject {
  std::vector<TopicTable::Row> terms;
  std::vector<std::uint32_t> unwanted;  ///< As in TallyPlan.
  std::uint32_t topic = 0;
  bool is_mirrored = false;  ///< Its praise was reported as complaints, and the reverse.
  ProblemTopics problems;
};

}  // namespace plaudit
