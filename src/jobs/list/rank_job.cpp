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
  const PartRanker ranker = make_ranker(call.options, call.scorer());
  const std::string& group = ranker.breakdown().group_column;
  auto entities = entity_table(call.reviews, call.run, std::vector(group.empty() ? 0 : 1, group));
  // The reader's ranking gathers the names as it goes.
  if (!ranker.scorer().is_reader()) entities = call.entities();
  const Heartbeat heartbeat(call.run);
  const auto write_view = [&](const TallyView& tallies) {
    RankTable(ranker, *call.rows, {}, entities)
        .write(lean_rank(tallies, ranker.options(), heartbeat));
  };
  const Shortcuts* shortcuts = call.reviews.source().shortcuts();
  if (shortcuts != nullptr &&
      shortcuts->view_tallies(call.reviews, ranker, heartbeat.run(), write_view)) {
    return;
  }
  const TallyTable tallies = ranker.tally(call.reviews, heartbeat.run());
  RankTable(ranker, *call.rows, tallies.labels().columns, entities).write(tallies, heartbeat);
  if (call.form() != Form::kForPeople) return;
  call.rows->finish();
  display::write_trend_lines(ranker, tallies, entities.get(), call.output);
}

}  // namespace

Job describe() {
  return {
      .name = "rank",
      .usage = "[FILE... | INDEX] [TERMS]",
      .summary = "Rank hotels, products or apps by what their reviews say",
      .description =
          "Prints rank, id, score, reviews, praise and complaint for each entity, best first, then "
          "name and stars if the input has them. score is the mean approval, from 0 to 100, of the "
          "reviews that take a view.\n"
          "With terms, prints rank, id, score, total, reviews and hits, then a column for each "
          "category of the lexicon.",
      .examples =
          {"plaudit rank reviews.csv --top 10",
           "plaudit rank reviews.csv --about breakfast --where language=de",
           "plaudit rank reviews.csv --positive 'breakfast view \"sea air\"' --negative noisy",
           "plaudit rank reviews.csv --lexicon hotels --by mean --where 'Tags~family' --per year "
           "--intervals"},
      .place = 40,
      .own_groups = {term_and_about_flags(), order_flags(), breakdown_flags()},
      .columns = RankTable::fixed_columns(/*for_reader=*/true),
      .other_columns = RankTable::fixed_columns(/*for_reader=*/false),
      .for_assistants =
          "Use for 'which is best or worst overall?', for one entity's score, and to learn "
          "the ids and names. score is the approval from 0 to 100, where 50 is evenly "
          "mixed. Give about for one aspect, per for a trend, and group to compare "
          "languages, versions or trip types. For several wishes at once, use search.",
      .sharing = Sharing::kTallies,
      .run = run};
}

}  // namespace plaudit::jobs::rank_job
