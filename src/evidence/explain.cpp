#include "plaudit/explain.h"

#include <fmt/format.h>

#include <atomic>

#include "base/messages.h"
#include "evidence/entity_scan.h"
#include "evidence/near_ids.h"
#include "evidence/term_collector.h"
#include "input/rows.h"
#include "plaudit/error.h"
#include "rank/coverage.h"
#include "rank/order.h"
#include "select/filter.h"

namespace plaudit {

Explanation explain(const Reviews& reviews, const Scorer& scorer, std::string_view id,
                    const ExplainOptions& options, const RunOptions& run) {
  StringTable wanted;
  wanted.insert(clean_id(id));
  if (wanted[0].empty()) throw option_error("the id to explain is empty");

  TermCollector collector(scorer.compiled(),
                          ranked_column(scorer.categories(), {.category = options.category}));
  NearIds near_ids(wanted[0]);
  std::atomic<bool> found = false;
  Coverage coverage;
  scan_entities(
      reviews, scorer, wanted, run,
      [&](const MatchedReview& review) {
        found = true;
        coverage.add(review.found);
        collector.count(review);
        collector.sample(review, options.quotations);
      },
      [&](const Batch& batch) {
        if (!found) near_ids.consider(batch.ids);
      });
  if (!found) {
    throw option_error(fmt::format("no review has the id \"{}\". {}{}", wanted[0],
                                   selection_caveat(reviews), near_ids.advice()));
  }
  coverage.warn(scorer, run);
  return collector.explanation(wanted[0]);
}

}  // namespace plaudit
