#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "base/messages.h"
#include "display/opinions_text.h"
#include "jobs/job.h"
#include "jobs/terms.h"

namespace plaudit::jobs::changes_job {
namespace {

constexpr Flag kAt{.name = "--at",
                   .value = "DATE",
                   .help = "Where the later reviews start: 2017, 2017-03 or 2017-03-05.",
                   .is_required = true};
constexpr Flag kTop{.name = "--top", .value = "K", .help = "List only the first K."};
constexpr Flag kMinReviews{
    .name = "--min-reviews",
    .value = "N",
    .help = "Leave out entities with fewer than N reviews on either side of the date."};

void run(Call& call) {
  const std::optional<std::string> at = call.options.text(kAt);
  if (!at) {
    throw option_error("say where the later reviews start, as in " + kAt.option("2017-03"));
  }
  const ChangeOptions options{call.options.integer(kMinReviews).value_or(1),
                              call.options.text(kTopicsFlag).value_or("")};
  const std::optional<std::int64_t> top = call.options.integer(kTop);
  Changes found = changes(call.reviews, call.scorer(), *at, options, call.run);
  if (top) found.resize(std::min<std::size_t>(found.size(), *top));
  if (call.form() == Form::kForPeople) {
    return display::write_changes_text(found, call.entities().get(), call.output);
  }

  const OverallChange& all = found.overall;
  call.tell({all.at, value_or_null(all.before), value_or_null(all.after), all.reviews_before,
             all.reviews_after, all.entities, all.compared});
  Table table = call.table();
  constexpr std::array kVerdicts = {"worse", "better", "unclear"};
  for (const Change& change : found) {
    const std::optional<Interval>& interval = change.interval;
    table.write({change.id, kVerdicts.at(static_cast<std::size_t>(change.verdict)),
                 Points{change.after.millionths - change.before.millionths},
                 interval ? interval->low : Cell(), interval ? interval->high : Cell(),
                 change.before, change.after, change.reviews_before, change.reviews_after,
                 fmt::to_string(fmt::join(change.topics, "; "))});
  }
}

}  // namespace

Job describe() {
  using enum Column::Type;
  return {.name = "changes",
          .usage = "[FILE... | INDEX] --at DATE",
          .summary = "Say who got worse or better since a date, and why",
          .description =
              "Prints id, verdict, change, low, high, before, after, reviews_before, "
              "reviews_after and topics. before and after are the mean approval or, with terms, "
              "the points per review. verdict "
              "is worse, better or unclear, allowing for how many entities were tested.",
          .examples = {"plaudit changes reviews.csv --at 2024-06"},
          .place = 30,
          .own_groups = {{"Changes", {&kAt, &kTop, &kMinReviews, &kTopicsFlag}}, term_flags()},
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
                      {"topics"}},
          .facts = {{"at"},
                    {"before", kPoints},
                    {"after", kPoints},
                    {"reviews_before", kInteger},
                    {"reviews_after", kInteger},
                    {"entities", kInteger},
                    {"compared", kInteger}},
          .run = run};
}

}  // namespace plaudit::jobs::changes_job
