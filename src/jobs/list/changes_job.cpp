#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "base/messages.h"
#include "display/opinions_text.h"
#include "jobs/job.h"
#include "jobs/terms.h"
#include "opinion/changes.h"

namespace plaudit::jobs::changes_job {
namespace {

constexpr Flag kAt{.name = "--at",
                   .value = "DATE",
                   .help =
                       "Where the later reviews start: 2017, 2017-03 or 2017-03-05. By default, "
                       "each entity's likeliest date is found."};
constexpr Flag kFailOnWorse{.name = "--fail-on-worse",
                            .help = "Exit with status 1 if any entity got worse.",
                            .is_for_command_only = true};
constexpr Flag kTop{.name = "--top", .value = "K", .help = "List only the first K."};
constexpr Flag kMinReviews{
    .name = "--min-reviews",
    .value = "N",
    .help = "Leave out entities with fewer than N reviews on either side of the date."};

void run(Call& call) {
  const std::string at = call.options.name(kAt);
  const ChangeOptions options{call.options.integer(kMinReviews).value_or(1),
                              call.options.text(kTopicsFlag).value_or("")};
  const std::optional<std::int64_t> top = call.options.integer(kTop);
  Changes found = call.given.corpus != nullptr
                      ? changes(*call.given.corpus, call.scorer(), at, options, call.run)
                      : changes(call.reviews, call.scorer(), at, options, call.run);
  call.fails_check = call.options.has(kFailOnWorse) && !found.empty() &&
                     found[0].verdict == Change::Verdict::kWorse;
  if (top) found.resize(std::min<std::size_t>(found.size(), *top));
  if (call.form() == Form::kForPeople) {
    return display::write_changes_text(found, call.entities().get(), call.output);
  }

  const OverallChange& all = found.overall;
  call.tell({text_or_null(all.at), value_or_null(all.before), value_or_null(all.after),
             all.reviews_before, all.reviews_after, all.entities, all.compared});
  const std::size_t width = call.job.columns.size() - (at.empty() ? 0 : 1);
  Table table =
      call.table({call.job.columns.begin(), call.job.columns.begin() + std::ptrdiff_t(width)});
  constexpr std::array kVerdicts = {"worse", "better", "unclear"};
  for (const Change& change : found) {
    const std::optional<Interval>& interval = change.interval;
    const std::string topics = fmt::to_string(fmt::join(change.topics, "; "));
    const std::vector<Cell> row = {change.id,
                                   kVerdicts.at(static_cast<std::size_t>(change.verdict)),
                                   Points{change.after.millionths - change.before.millionths},
                                   interval ? interval->low : Cell(),
                                   interval ? interval->high : Cell(),
                                   change.before,
                                   change.after,
                                   change.reviews_before,
                                   change.reviews_after,
                                   topics,
                                   change.at};
    table.write(std::span(row).first(width));
  }
}

}  // namespace

Job describe() {
  using enum Column::Type;
  return {.name = "changes",
          .usage = "[FILE... | INDEX] [--at DATE]",
          .summary = "Say who got worse or better, when, and why",
          .description =
              "Prints id, verdict, change, low, high, before, after, reviews_before, "
              "reviews_after and topics, and without --at the date that was found. before and "
              "after are the mean approval or, with terms, "
              "the points per review. verdict "
              "is worse, better or unclear, allowing for how many entities were tested.",
          .examples = {"plaudit changes reviews.csv",
                       "plaudit changes reviews.csv --at 2024-06 --fail-on-worse"},
          .place = 30,
          .own_groups = {{"Changes", {&kAt, &kTop, &kMinReviews, &kTopicsFlag, &kFailOnWorse}},
                         term_flags()},
          .main_flag = &kAt,
          .columns = {{"id"},
                      {"verdict"},
                      {"change", kPoints},
                      {"low", kPoints},
                      {"high", kPoints},
                      {"before", kPoints},
                      {"after", kPoints},
                      {"reviews_before", kInteger},
                      {"reviews_after", kInteger},
                      {"topics"},
                      {.name = "at", .is_optional = true}},
          .facts = {{"at"},
                    {"before", kPoints},
                    {"after", kPoints},
                    {"reviews_before", kInteger},
                    {"reviews_after", kInteger},
                    {"entities", kInteger},
                    {"compared", kInteger}},
          .for_assistants =
              "Use for 'who got worse or better, when and why?'. Give at to compare before and "
              "since a date. Only the verdicts worse and better are findings; chance could "
              "explain a row that is unclear. Give where to test just one entity.",
          .sharing = Sharing::kQuestions,
          .run = run};
}

}  // namespace plaudit::jobs::changes_job
