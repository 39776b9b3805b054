#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plaudit/breakdown.h"
#include "plaudit/explain.h"

// What should be fixed first? It is always the reader that reads. docs/problems.md has the method.
namespace plaudit {

struct ProblemOptions {
  std::string entity;     ///< If set, only its reviews count, and they are set against the others.
  std::size_t top = 10;   ///< In each period and group.
  bool requests = false;  ///< Lists what people ask for instead.
  std::string along_column;  ///< Such as an app's version. If set, `since` is one of its values.
  std::optional<Period> per;
  std::string group_column;
  std::string problems_path;  ///< A file of term,problem that adds to the built-in table.
};

struct Problem {
  /// A month, or a value of ProblemOptions::along_column.
  struct Step {
    std::string name;
    std::int64_t reviews = 0;  ///< Those with the problem.
    std::int64_t all_reviews = 0;

    friend bool operator==(const Step&, const Step&) = default;
  };

  std::string period;  ///< As in RankingPart, like the next.
  std::string group;
  std::string name;
  std::int64_t reviews = 0;
  double share = 0;
  std::optional<double> others_share;  ///< If an entity was chosen, and there are others.
  std::optional<Points> stars;         ///< The mean rating of those reviews.
  /// How much the mean of all reviews would rise if these were like the rest.
  Points cost;
  bool is_cost_in_stars = false;  ///< If not, it is in approval.
  std::string since;              ///< The step from which it has clearly been commoner, if any.
  std::vector<Step> history;      ///< Each step that has reviews, in order.
  Quotation quotation;

  friend bool operator==(const Problem&, const Problem&) = default;
};

/// The costliest first, within each period and group. Requests come commonest first.
std::vector<Problem> problems(const Reviews& reviews, const ProblemOptions& options = {},
                              const RunOptions& run = {});

struct ProblemTag {
  std::uint64_t row = 0;
  std::string_view id;
  std::string_view problem;  ///< Empty for a request that has none of the listed names.
};

/// Calls `sink` for each review and each of its problems that problems() lists, in input order.
void tag_problems(const Reviews& reviews, const ProblemOptions& options,
                  const std::function<void(const ProblemTag&)>& sink, const RunOptions& run = {});

}  // namespace plaudit
