#include "plaudit/rank.h"

#include "commands.h"
#include "common_flags.h"
#include "input_flags.h"
#include "order_flags.h"
#include "output/row_writer.h"
#include "term_flags.h"

namespace plaudit::cli {
namespace {

std::vector<Column> rank_columns(const Scorer& scorer) {
  using enum Column::Type;
  std::vector<Column> columns{{"rank", kInteger},
                              {"id", kText},
                              {.name = "score", .type = kPoints, .has_bar = true},
                              {"total", kPoints},
                              {"reviews", kInteger},
                              {"hits", kInteger}};
  for (const std::string& category : scorer.categories()) columns.push_back({category, kPoints});
  return columns;
}

int run_rank(Invocation& call) {
  const RankOptions options = rank_options(call);
  const Scorer scorer = make_scorer(call);
  RowWriter rows(call, rank_columns(scorer));
  const RunOptions run = run_options(call);
  const std::optional<Index> index = open_index(call);
  const Ranking ranking =
      index ? index->rank(scorer, options, run) : rank(open_reviews(call), scorer, options, run);

  std::vector<Cell> row;
  std::size_t place = 0;
  for (const auto& [id, score, tally] : ranking.entities) {
    row = {++place, id, score, tally.total, tally.reviews, tally.hits};
    row.insert(row.end(), tally.categories.begin(), tally.categories.end());
    rows.write(row);
  }
  rows.finish();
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
           "plaudit rank reviews.csv.gz --lexicon hotels --by fair --top 10"},
      .groups = {term_flags(), order_flags(), input_flags(), row_output_flags(), run_flags()},
      .run = run_rank,
  }};
}

}  // namespace plaudit::cli
