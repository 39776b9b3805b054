#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plaudit/explain.h"
#include "plaudit/rank.h"

namespace plaudit {

struct ListedEntity {
  Points score;
  std::vector<Points> category_scores;  ///< What ranking by each category would give as `score`.
  Explanation explanation;              ///< Only its strongest terms, with a quotation each.
};

/// All that a report says.
struct Findings {
  std::vector<ListedEntity> listed;  ///< Best first.
  std::uint64_t entity_count = 0;
  std::uint64_t eligible_count = 0;  ///< Those with enough reviews.
  Tally overall;                     ///< Of every entity, listed or not. Likewise the averages.
  double average_score = 0;
  std::vector<double> category_averages;
  std::optional<std::size_t> category;  ///< The one ranked by.
  std::vector<std::string> warnings;    ///< About input that was left out.
};

/// Reads the reviews three times: to rank, to count the listed entities' terms, and to quote the
/// strongest. Quoting while counting would hold a sentence for every term of every entity.
Findings gather_findings(const Reviews& input, const Scorer& scorer, const RankOptions& options,
                         const RunOptions& run);

}  // namespace plaudit
