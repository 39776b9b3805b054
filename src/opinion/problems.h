#pragma once

#include <vector>

#include "opinion/corpus.h"
#include "opinion/subject.h"
#include "plaudit/problems.h"
#include "problem/discovery.h"

namespace plaudit {

/// Asks the corpus two questions, and a third if there is an entity.
std::vector<Problem> problems(Corpus& corpus, const ProblemOptions& options, const RunOptions& run);

/// Of so many reviews, how many have a problem.
struct ProblemRate {
  std::int64_t reviews = 0;
  std::int64_t all_reviews = 0;

  double share() const { return static_cast<double>(reviews) / static_cast<double>(all_reviews); }
};

/// Whether the later rate is at least twice the earlier, and chance is a poor explanation even
/// where so many problems were looked at.
bool is_clear_rise(const ProblemRate& earlier, const ProblemRate& later, std::size_t problems);

struct ComparedProblem : Problem {
  ProblemRate now;
  ProblemRate earlier;  ///< By the same wordings.
};

/// problems(), each also counted in other reviews if there are any. Both must allow many readings,
/// and `options` must have no periods or groups.
std::vector<ComparedProblem> compared_problems(const Reviews& reviews,
                                               const std::optional<Reviews>& earlier,
                                               const ProblemOptions& options,
                                               const RunOptions& run);

/// What finds the very reviews that problems() counts under this name. Asks the corpus one
/// question.
Subject subject_of_problem(Corpus& corpus, const ProblemOptions& options, const std::string& name,
                           const RunOptions& run);

/// `known`, and after it what the sample shows.
std::vector<WordingRow> with_discovered(std::vector<WordingRow> known, const TextSample& sample,
                                        Sought sought, const Heartbeat& heartbeat);

}  // namespace plaudit
