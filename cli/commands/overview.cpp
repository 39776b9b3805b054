// What a newcomer gets for `plaudit FILE`: the two jobs that most people want first.
#include <algorithm>

#include "commands.h"
#include "common_flags.h"
#include "display/formats.h"
#include "input_flags.h"
#include "output/output.h"
#include "select/filter.h"

namespace plaudit::cli {
namespace {

void show_job(std::string_view name, std::string_view top, const Reviews& reviews,
              const RunOptions& run, Output& output) {
  const jobs::Job& job = *std::ranges::find(jobs::all_jobs(), name, &jobs::Job::name);
  const jobs::Options options(
      jobs::Options::Values{{std::string(jobs::kTopFlag.name), {std::string(top)}}});
  const auto rows = display::table_rows(output, [](std::string_view) {});
  jobs::Call call{.job = job,
                  .options = options,
                  .reviews = reviews,
                  .rows = rows.get(),
                  .output = output,
                  .run = run};
  job.run(call);
  rows->finish();
}

int run_overview(Invocation& call) {
  const Reviews reviews = open_reviews(call);
  const RunOptions run = run_options(call);
  make_rereadable(reviews, "an overview", run);
  Output output(call.console());
  show_job("rank", "10", reviews, run, output);
  output.write("\n");
  output.flush();
  // The first job has given the notes.
  show_job("problems", "5", reviews, {.threads = run.threads, .on_progress = run.on_progress},
           output);
  output.commit();
  return kExitSuccess;
}

}  // namespace

std::vector<Command> overview_commands() {
  return {{.name = kOverviewCommand,
           .usage = "[FILE... | INDEX]",
           .summary = "Show the best ten and the five costliest problems",
           .description =
               "This is also what a file's name alone does. It is for reading; 'rank' and "
               "'problems' give the same as data, and in full.",
           .examples = {"plaudit reviews.csv", "plaudit reviews.csv --since 2024"},
           .groups = {selection_flags(), input_flags(), run_flags()},
           .run = run_overview}};
}

}  // namespace plaudit::cli
