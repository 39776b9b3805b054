#include "commands.h"
#include "common_flags.h"
#include "engine/scan.h"
#include "input_flags.h"
#include "jobs/rank_job.h"
#include "output/row_writer.h"
#include "output/trend_lines.h"
#include "term_flags.h"

namespace plaudit::cli {
namespace {

int run_rank(Invocation& call) {
  jobs::rank_options(call);  // A mistyped number is named before any lexicon is read.
  const Scorer scorer = make_scorer(call);
  const PartRanker ranker = jobs::make_ranker(call, scorer);
  RowWriter rows(call);
  const RunOptions run = run_options(call);
  const Reviews reviews = open_reviews(call);
  const TallyTable tallies = jobs::run_rank(ranker, reviews, run, rows);
  rows.finish([&](Output& output) {
    if (rows.format() != Format::kTable) return;
    write_trend_lines(ranker, tallies, entity_table(reviews, run).get(), output);
  });
  return kExitSuccess;
}

}  // namespace

std::vector<Command> rank_commands() {
  return {{
      .name = "rank",
      .usage = "[FILE... | INDEX] TERMS",
      .summary = "Rank hotels, products or apps by what their reviews say",
      .description = "Prints rank, id, score, total, reviews and hits for each entity, best first, "
                     "then a column for each category of the lexicon.",
      .examples =
          {"plaudit rank reviews.csv --positive 'breakfast view \"sea air\"' --negative noisy",
           "plaudit rank reviews.csv.gz --lexicon hotels --by fair --top 10",
           "plaudit rank reviews.csv --lexicon hotels --by mean --where 'Tags~family' --per year "
           "--intervals"},
      .groups = {term_and_about_flags(), jobs::order_flags(), jobs::breakdown_flags(),
                 selection_flags(), input_flags(), row_output_flags(), run_flags()},
      .run = run_rank,
  }};
}

}  // namespace plaudit::cli
