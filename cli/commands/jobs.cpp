// Each job of the table is a command.
#include "commands.h"
#include "common_flags.h"
#include "input_flags.h"
#include "output/row_writer.h"

namespace plaudit::cli {
namespace {

int run_as_command(const jobs::Job& job, Invocation& typed) {
  Output output(typed);
  const auto rows = job.columns.empty() ? nullptr : rows_as_asked(typed, output);
  jobs::Call call{.job = job,
                  .options = typed,
                  .reviews = open_reviews(typed),
                  .paths = typed.input_paths(),
                  .rows = rows.get(),
                  .output = output,
                  .run = run_options(typed),
                  .given = {.open_table = typed.host().open_table}};
  try {
    job.run(call);
    if (rows) rows->finish();
    output.commit();
  } catch (const ClosedPipe&) {
    if (!call.fails_check) throw;
  }
  return call.fails_check ? kExitHit : kExitSuccess;
}

}  // namespace

std::vector<Command> job_commands(jobs::Section section) {
  std::vector<Command> commands;
  for (const jobs::Job& job : jobs::all_jobs()) {
    if (job.section != section) continue;
    std::vector<FlagGroup> groups = job.groups();
    groups.push_back(job.columns.empty() ? FlagGroup{"Output", {&kOutputFlag}}
                                         : row_output_flags());
    groups.push_back(run_flags());
    commands.push_back({job.name, job.usage, job.summary, job.description, job.examples,
                        std::move(groups),
                        [&job](Invocation& typed) { return run_as_command(job, typed); }});
  }
  return commands;
}

}  // namespace plaudit::cli
