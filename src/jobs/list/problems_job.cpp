#include "base/messages.h"
#include "display/opinions_text.h"
#include "jobs/job.h"
#include "jobs/lists.h"
#include "opinion/problems.h"

namespace plaudit::jobs::problems_job {
namespace {

constexpr Flag kEntity{
    .name = "--entity",
    .value = "ID",
    .help = "List this entity's problems, and how common each is among the others."};
constexpr Flag kTop{.name = "--top", .value = "K", .help = "List K problems. The default is 10."};
constexpr Flag kRequests{.name = "--requests",
                         .help = "List what people ask for instead, commonest first."};
constexpr Flag kAlong{.name = "--along",
                      .value = "COLUMN",
                      .help =
                          "Date each problem by the values of this column, such as an app's "
                          "version, instead of by month."};
constexpr Flag kTags{
    .name = "--tags",
    .help =
        "Print row, id and problem for each review and listed problem, to join back onto the file. "
        "With --requests, every review that asks for something is there."};
constexpr Flag kProblems{.name = "--problems",
                         .value = "FILE",
                         .help =
                             "Add the rows of this file, with the header term,problem, to the "
                             "table that 'plaudit lexicon show problems' prints."};

void write_tags(const ProblemOptions& options, const Call& call) {
  Table table = call.table(call.job.other_columns);
  tag_problems(
      call.reviews, options,
      [&](const ProblemTag& tag) {
        table.write({tag.row, text_or_null(tag.id), text_or_null(tag.problem)});
      },
      call.run);
}

/// Periods and groups each have steps of their own, so those get no history.
void tell_facts(const std::vector<Problem>& found, const ProblemOptions& options, Call& call) {
  CellStore store;
  std::vector<Cell> steps;
  std::vector<Cell> histories;
  if (!found.empty() && !options.per && options.group_column.empty()) {
    for (const Problem::Step& step : found[0].history) {
      steps.insert(steps.end(), {step.name, step.all_reviews});
    }
    for (const Problem& problem : found) {
      std::vector<Cell> counts;
      counts.reserve(problem.history.size());
      for (const Problem::Step& step : problem.history) counts.emplace_back(step.reviews);
      histories.insert(histories.end(), {problem.name, store.nest(std::move(counts))});
    }
  }
  call.tell({found.empty() ? Cell() : Cell(found[0].is_cost_in_stars ? "stars" : "approval"),
             store.nest(std::move(steps)), store.nest(std::move(histories))});
}

void run(Call& call) {
  ProblemOptions options{.entity = call.options.name(kEntity),
                         .requests = call.options.has(kRequests),
                         .along_column = call.options.name(kAlong),
                         .per = call.options.choice<Period>(kListPerFlag),
                         .group_column = call.options.name(kListGroupFlag),
                         .problems_path = call.options.text(kProblems).value_or("")};
  options.top = call.options.integer(kTop).value_or(options.top);
  if (call.options.has(kTags)) return write_tags(options, call);
  const std::vector<Problem> found = call.given.corpus != nullptr
                                         ? problems(*call.given.corpus, options, call.run)
                                         : problems(call.reviews, options, call.run);
  if (call.form() == Form::kForPeople) {
    return display::write_problems_text(found, options.requests, call.output);
  }
  tell_facts(found, options, call);
  PartTable table(call);
  for (const Problem& problem : found) {
    table.write(
        problem.period, problem.group,
        {problem.name, problem.reviews, share_cell(problem.share), share_cell(problem.others_share),
         value_or_null(problem.stars), problem.cost, text_or_null(problem.since),
         problem.quotation.row, display::plain_text(problem.quotation)});
  }
}

}  // namespace

Job describe() {
  using enum Column::Type;
  return {
      .name = "problems",
      .usage = "[FILE... | INDEX] [--entity ID]",
      .summary = "Say what to fix first, what it costs, and when it began",
      .description =
          "Prints problem, reviews, share, others_share, stars, cost, since, row and quotation, "
          "costliest first. "
          "cost is how much the mean of all reviews would rise if these were like the rest: in "
          "stars, or else in approval. "
          "since is the month from which the problem has clearly been commoner.",
      .examples = {"plaudit problems reviews.csv", "plaudit problems reviews.csv --along version",
                   "plaudit problems reviews.csv --requests --since 2024"},
      .place = 15,
      .own_groups = {{"Problems", {&kEntity, &kTop, &kRequests, &kAlong, &kTags, &kProblems}},
                     list_part_flags()},
      .main_flag = &kEntity,
      .columns = with_part_columns({{"problem"},
                                    {"reviews", kInteger},
                                    {"share", kPoints},
                                    {"others_share", kPoints},
                                    {"stars", kPoints},
                                    {"cost", kPoints},
                                    {"since"},
                                    {"row", kInteger},
                                    {"quotation"}}),
      .other_columns = {{"row", kInteger}, {"id"}, {"problem"}},
      .facts = {{"cost_unit"},
                {"steps", kList, {{"step"}, {"reviews", kInteger}}},
                {"histories", kList, {{"problem"}, list_of(kInteger, "reviews")}}},
      .for_assistants =
          "Use for 'what should we fix first?', 'what goes wrong, and since when or which "
          "version?' and, with requests, 'what do people ask for?'. Problems come costliest "
          "first: cost is how much the mean stars or approval would rise without them. Give "
          "entity for one hotel, product or app.",
      .sharing = Sharing::kQuestions,
      .run = run};
}

}  // namespace plaudit::jobs::problems_job
