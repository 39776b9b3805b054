// Did an entity's reviews change, as wholes, and when?
#pragma once

#include <vector>

#include "opinion/corpus.h"
#include "plaudit/opinions.h"

namespace plaudit {

/// No verdict comes from fewer reviews than this on either side.
inline constexpr std::int64_t kLeastForVerdict = 5;

struct TestedChange {
  Change change;
  Day split = 0;
  double worsening = 0;  ///< In standard errors; below 0 if it got better.
  double looks = 1;      ///< As how many tests the choice of its date counts.
  double sureness = 0;   ///< In standard errors, of whatever gave the verdict.

  bool has_enough() const {
    return std::min(change.reviews_before, change.reviews_after) >= kLeastForVerdict;
  }
};

/// With their verdicts, surest first. `overall` comes with `min_reviews`, and gets the rest.
std::vector<TestedChange> test_entities(Corpus& corpus, const Scorer& scorer,
                                        std::optional<Day> split, OverallChange& overall,
                                        const Heartbeat& heartbeat);

}  // namespace plaudit
