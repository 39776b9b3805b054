#pragma once

#include <vector>

#include "opinion/corpus.h"
#include "plaudit/problems.h"
#include "problem/discovery.h"

namespace plaudit {

/// Asks the corpus two questions, and a third if there is an entity.
std::vector<Problem> problems(Corpus& corpus, const ProblemOptions& options, const RunOptions& run);

/// `known`, and after it what the sample shows.
std::vector<WordingRow> with_discovered(std::vector<WordingRow> known, const TextSample& sample,
                                        Sought sought, const Heartbeat& heartbeat);

}  // namespace plaudit
