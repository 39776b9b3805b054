#include "commands.h"
#include "common_flags.h"
#include "engine/scan.h"
#include "input_flags.h"
#include "jobs/opinion_jobs.h"
#include "output/formats.h"
#include "output/opinions_text.h"
#include "output/row_writer.h"
#include "term_flags.h"

namespace plaudit::cli {
namespace {

int run_topics(Invocation& call) {
  const TopicOptions options = jobs::topic_options(call);
  const Scorer scorer = make_scorer(call, /*defaults_to_opinions=*/true);
  const auto find = [&] { return topics(open_reviews(call), scorer, options, run_options(call)); };
  if (output_format(call) == Format::kTable) {
    Output output(call);
    write_topics_text(find(), output);
    output.commit();
  } else {
    RowWriter rows(call);
    jobs::write_topics(find(), rows);
    rows.finish();
  }
  return kExitSuccess;
}

std::string evidence_as_json(const SearchResult& result, const FoundEntity& entity) {
  std::string json;
  std::string quotation;
  for (std::size_t at = 0; at < result.wishes.size(); ++at) {
    json += at == 0 ? "" : ",";
    append_json_object(jobs::evidence_columns(),
                       jobs::evidence_cells(result.wishes[at], entity.wishes[at], quotation), json);
  }
  return '[' + json + ']';
}

int run_search(Invocation& call) {
  const std::string wishes = jobs::wishes_of(call);
  const Format format = output_format(call);
  const bool is_table = format == Format::kTable;
  SearchOptions options = jobs::search_options(
      call, is_table || format == Format::kJson || format == Format::kJsonLines);
  const Scorer scorer = make_scorer(call, /*defaults_to_opinions=*/true);
  if (is_table) {
    // Each entity takes a paragraph.
    constexpr std::uint64_t kTopInTable = 10;
    options.top = options.top.value_or(kTopInTable);
  }
  const Reviews reviews = open_reviews(call);
  const RunOptions run = run_options(call);
  if (is_table) {
    Output output(call);
    const SearchResult result = search(reviews, scorer, wishes, options, run);
    write_search_text(result, entity_table(reviews, run).get(), output);
    output.commit();
    return kExitSuccess;
  }
  RowWriter rows(call);
  const SearchResult result = search(reviews, scorer, wishes, options, run);
  std::string json;
  const auto evidence = [&](const FoundEntity& entity) {
    return rows.shows_json() ? Cell(json = evidence_as_json(result, entity)) : Cell();
  };
  jobs::write_search(result, entity_table(reviews, run), Column::Type::kJson, evidence, rows);
  rows.finish();
  return kExitSuccess;
}

int run_changes(Invocation& call) {
  const Scorer scorer = make_scorer(call, /*defaults_to_opinions=*/true);
  const Reviews reviews = open_reviews(call);
  const RunOptions run = run_options(call);
  if (output_format(call) == Format::kTable) {
    Output output(call);
    const std::vector<Change> found = jobs::find_changes(call, scorer, reviews, run);
    write_changes_text(found, entity_table(reviews, run).get(), output);
    output.commit();
  } else {
    RowWriter rows(call);
    const std::vector<Change> found = jobs::find_changes(call, scorer, reviews, run);
    jobs::write_changes(found, entity_table(reviews, run), rows);
    rows.finish();
  }
  return kExitSuccess;
}

}  // namespace

std::vector<Command> opinion_commands() {
  const auto with = [](FlagGroup own) {
    return std::vector{std::move(own), term_flags(),       selection_flags(),
                       input_flags(),  row_output_flags(), run_flags()};
  };
  return {
      {.name = "search",
       .usage = "[FILE... | INDEX] --for WISHES",
       .summary = "Find what best meets your wishes, by what reviews say of each",
       .description = "Prints rank, id, score, reviews and a score from 0 to 100 for each wish. "
                      "JSON adds each wish's reviews for and against, "
                      "and a quotation. A table shows the best 10 with these. Standard error says "
                      "how the wishes were read.\n"
                      "The lexicon is 'opinions', unless terms are given.",
       .examples =
           {"plaudit search reviews.csv --for 'Quiet room, near the metro, no bed bugs' --top 5"},
       .groups = with(jobs::search_flags()),
       .run = run_search},
      {.name = "topics",
       .usage = "[FILE... | INDEX] [--entity ID]",
       .summary = "Say what people praise and complain of",
       .description = "Prints side, topic, words, reviews, share, others_share, row and quotation "
                      "for the things most praised, and then for "
                      "those most complained of. It needs no word list: the lexicon is 'opinions', "
                      "unless terms are given.",
       .examples = {"plaudit topics reviews.csv --since 2024",
                    "plaudit topics reviews.csv --where 'hotel=A|B|C' --entity A"},
       .groups = with(jobs::topics_flags()),
       .run = run_topics},
      {.name = "changes",
       .usage = "[FILE... | INDEX] --at DATE",
       .summary = "Say who got worse or better since a date, and why",
       .description = "Prints id, verdict, change, low, high, before, after, reviews_before, "
                      "reviews_after and topics. before and after are "
                      "points per review. verdict is worse, better or unclear, allowing for how "
                      "many entities were tested.\n"
                      "The lexicon is 'opinions', unless terms are given.",
       .examples = {"plaudit changes reviews.csv --at 2024-06"},
       .groups = with(jobs::changes_flags()),
       .run = run_changes},
  };
}

}  // namespace plaudit::cli
