#include "display/trend_lines.h"
#include "engine/scan.h"
#include "index/reader.h"
#include "jobs/job.h"
#include "jobs/ranking.h"
#include "jobs/terms.h"
#include "rank/compiled_lexicon.h"
#include "select/filter.h"

namespace plaudit::jobs::rank_job {
namespace {

void run(Call& call) {
  rank_options(call.options);  // A mistyped number is named before any lexicon is read.
  const PartRanker ranker = make_ranker(call.options, call.scorer());
  const std::string& group = ranker.breakdown().group_column;
  RankTable table(ranker, *call.rows,
                  entity_table(call.reviews, call.run, std::vector(group.empty() ? 0 : 1, group)));
  if (const IndexReader* index = IndexReader::of(call.reviews);
      index != nullptr && !has_selection(call.reviews) && !ranker.has_parts() &&
      !ranker.moments() && ranker.scorer().counts_every_hit()) {
    return index->tally_all(ranker.scorer(), call.run, [&](const TallyView& tallies) {
      table.write(LeanPart{lean_rank(tallies, ranker.options())});
    });
  }
  const TallyTable tallies = ranker.tally(call.reviews, call.run);
  table.write(tallies);
  if (call.form() != Form::kForPeople) return;
  call.rows->finish();
  display::write_trend_lines(ranker, tallies, call.entities().get(), call.output);
}

}  // namespace

Job describe() {
  return {
      .name = "rank",
      .usage = "[FILE... | INDEX] TERMS",
      .summary = "Rank hotels, products or apps by what their reviews say",
      .description =
          "Prints rank, id, score, total, reviews and hits for each entity, best first, "
          "then a column for each category of the lexicon.",
      .examples =
          {"plaudit rank reviews.csv --positive 'breakfast view \"sea air\"' --negative noisy",
           "plaudit rank reviews.csv.gz --lexicon hotels --by fair --top 10",
           "plaudit rank reviews.csv --lexicon hotels --by mean --where 'Tags~family' --per year "
           "--intervals"},
      .place = 40,
      .own_groups = {term_and_about_flags(), order_flags(), breakdown_flags()},
      .needs_terms = true,
      .columns = RankTable::fixed_columns(),
      .sharing = Sharing::kTallies,
      .run = run};
}

}  // namespace plaudit::jobs::rank_job
