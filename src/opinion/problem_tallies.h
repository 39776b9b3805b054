// The scan behind `problems`: it counts the reviews with each problem, and sums their stars.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "opinion/opinion_tallies.h"
#include "plaudit/problems.h"
#include "problem/problem_table.h"

namespace plaudit {

struct ProblemPlan {
  std::vector<WordingRow> wordings;  ///< Beside the built-in ones.
  std::string entity;                ///< If set, the other entities' reviews are passed over.
  PartPlan parts;
  std::string along_column;  ///< If not set, the steps are months.
  ProblemFinder::Scope scope = ProblemFinder::Scope::kEverything;
};

struct ProblemCounts {
  std::int64_t reviews = 0;
  // Those with a rating, and with a view, and their sums in millionths.
  std::int64_t rated = 0;
  std::int64_t stars = 0;
  std::int64_t judging = 0;
  std::int64_t approval = 0;

  ProblemCounts& operator+=(const ProblemCounts& other);
};

struct ProblemTallies {
  /// In place of a problem's number: all the reviews.
  static constexpr std::int32_t kAllReviews = -1;

  /// By a PartKey whose id is the step, and then by problem. A review may have no step.
  std::map<std::string, std::map<std::int32_t, ProblemCounts>> counts;
  /// By a PartKey with no id, and then by problem.
  std::map<std::string, std::map<std::int32_t, OpinionTallies::Quote>> quotes;

  void merge(const ProblemTallies& other);
};

ProblemTallies tally_problems(const Reviews& reviews, const ProblemPlan& plan,
                              const RunOptions& run);

/// Calls `visit(row, id, problems)` for each review that has any, in input order.
void for_each_with_problems(const Reviews& reviews, const ProblemPlan& plan, const RunOptions& run,
                            const std::function<void(std::uint64_t, std::string_view,
                                                     std::span<const std::uint32_t>)>& visit);

}  // namespace plaudit
