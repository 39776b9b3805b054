#pragma once

#include <vector>

#include "learn/examples.h"
#include "learn/fit.h"

namespace plaudit {

/// The words and short phrases that go with high or low ratings, strongest evidence first. Rules
/// that hold in any language keep out neutral words, names, function words and fragments.
std::vector<Candidate> discover_terms(Examples examples);

}  // namespace plaudit
