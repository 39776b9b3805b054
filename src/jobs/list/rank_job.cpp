#include "display/trend_lines.h"
#include "engine/scan.h"
#include "engine/shortcuts.h"
#include "input/source.h"
#include "jobs/job.h"
#include "jobs/ranking.h"
#include "jobs/terms.h"

namespace plaudit::jobs::rank_job {
namespace {

void run(Call& call) {
  rank_options(call.options);  // A mistyped number is named before any lexicon is read.
  const PartRanker ranker = make_ranker(call.options, call.scorer());
  const std::string& group = ranker.breakdown().group_column;
  RankTable table(ranker, *call.rows,
                  entity_table(call.reviews, call.run, std::vector(group.empty() ? 0 : 1, group)));
  const Heartbeat heartbeat(call.run);
  const Shortcuts* shortcuts = call.reviews.source().shortcuts();
  const auto write_view = [&](const TallyView& tallies) {
    table.write(lean_rank(tallies, ranker.options(), heartbeat));
  };
  if (shortcuts != nullptr &&
      shortcuts->view_tallies(call.reviews, ranker, heartbeat.run(), write_view))
    return;
  const TallyTable tallies = ranker.tally(call.reviews, heartbeat.run());
  table.write(tallies, heartbeat);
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
