#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plaudit/explain.h"
#include "plaudit/opinions.h"
#include "plaudit/rank.h"
#include "rank/trends.h"

namespace plaudit {

struct ListedEntity {
  std::string name;  ///< May be empty.
  Points score;
  std::optional<Interval> interval;
  Trend trend;
  std::vector<Topic> topics;
  std::vector<Points> category_scores;  ///< What ranking by each category would give as `score`.
  Explanation explanation;              ///< Only its strongest sentences, or terms.
};

/// All that a report says.
struct Findings {
  std::vector<ListedEntity> listed;  ///< Best first.
  std::uint64_t entity_count = 0;
  std::uint64_t unscored_count = 0;  ///< Others, whose reviews were all left out.
  std::uint64_t eligible_count = 0;  ///< Those with enough reviews.
  Tally overall;                     ///< Of every entity, listed or not. Likewise the averages.
  double average_score = 0;
  std::vector<double> category_averages;
  std::optional<std::size_t> category;  ///< The one ranked by.
  std::string selection;                ///< In words; empty if all reviews are used.
  std::optional<Period> trend_period;   ///< Unset if the reviews have no dates to draw.
  std::vector<std::string> warnings;    ///< About input that was left out.
};

/// Reads the reviews once for each thing that it needs: to rank, to count the listed entities'
/// terms, to quote the strongest, to rank by date, and likewise for topics. Quoting while counting
/// would hold a sentence for every term of every entity.
Findings gather_findings(const Reviews& input, const Scorer& scorer, const RankOptions& given,
                         const RunOptions& run);

}  // namespace plaudit
