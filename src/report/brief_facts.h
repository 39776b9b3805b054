// All that a brief says, as figures. Each comes from the job that a user could run to check it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "opinion/problems.h"
#include "plaudit/opinions.h"
#include "select/calendar.h"

namespace plaudit {

struct BriefFacts {
  /// The entity beside the others, in one stretch of time. Approvals are plain means.
  struct Standing {
    std::int64_t reviews = 0;  ///< Those that take a view.
    double approval = 0;
    std::optional<Points> stars;
    std::int64_t praise = 0;
    std::int64_t complaint = 0;
    std::optional<Interval> interval;
    std::uint64_t place = 0;  ///< By rank's usual order, from 1.
    std::uint64_t entities = 0;
    std::optional<double> others_approval;
  };

  struct Step {
    std::int32_t period;
    Standing standing;
  };

  /// A problem that has clearly become commoner.
  struct Rise {
    Problem problem;
    ProblemRate before;
    ProblemRate after;
  };

  std::string title;
  std::string selection;  ///< In words, without the dates. Empty if there is none.
  std::optional<DayRange> days;
  bool has_chosen_start = false;
  std::optional<DayRange> earlier_days;  ///< If so, as long as `days`, as far as there are reviews.

  Standing now;
  Standing earlier;
  std::optional<Change> change;
  Period per = Period::kMonth;
  std::vector<Step> history;  ///< Over both stretches.

  std::vector<ComparedProblem> problems;  ///< Costliest first.
  std::vector<Rise> rises;
  std::vector<Problem> requests;
  std::vector<Topic> praised;
  std::vector<std::pair<std::string, std::int64_t>> languages;  ///< Codes, commonest first.
  std::vector<std::string> left_out;                            ///< The notes that say what was.
};

/// With fewer reviews than this, a brief draws no conclusion.
inline constexpr std::int64_t kFewestReviewsToJudge = 5;

BriefFacts gather_brief_facts(const Reviews& reviews, const std::string& entity,
                              const RunOptions& run);

}  // namespace plaudit
