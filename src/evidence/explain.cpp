#include "plaudit/explain.h"

#include <algorithm>
#include <atomic>
#include <optional>

#include "base/messages.h"
#include "evidence/entity_scan.h"
#include "evidence/near_ids.h"
#include "evidence/sentence_collector.h"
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

  const std::size_t column = ranked_column(scorer.categories(), {.category = options.category});
  std::optional<TermCollector> terms;
  if (!scorer.is_reader()) terms.emplace(scorer.compiled(), column);
  SentenceCollector sentences(options.sentences, !scorer.things().empty());
  const EntityVisitor visit{
      .matched =
          [&](const MatchedReview& review) {
            terms->count(review);
            terms->sample(review, options.quotations);
          },
      .read = [&](std::uint32_t, const Batch& batch,
                  const ReadReview& review) { sentences.add(batch, review); }};
  NearIds near_ids(wanted[0]);
  std::atomic<bool> found = false;
  const Coverage coverage =
      scan_entities(reviews, scorer, wanted, run, visit, [&](const Batch& batch) {
        if (found) return;
        if (std::ranges::find(batch.ids, wanted[0]) != batch.ids.end()) found = true;
        if (!found) near_ids.consider(batch.ids);
      });
  if (!found) {
    throw unknown_id_error(wanted[0], selection_caveat(reviews) + near_ids.advice());
  }
  coverage.warn(scorer, run);
  return terms ? terms->explanation(wanted[0], options.quoted_terms)
               : sentences.explanation(wanted[0]);
}

}  // namespace plaudit
