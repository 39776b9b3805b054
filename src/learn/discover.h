#pragma once

#include <vector>

#include "learn/examples.h"
#include "learn/fit.h"

namespace plaudit {

/// The words and short phrases that go with high or low ratings, strongest evidence first.
/// docs/learning.md gives the rules.
std::vector<Candidate> discover_terms(Examples examples);

}  // namespace plaudit
