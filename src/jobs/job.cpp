#include "jobs/job.h"

#include <algorithm>

#include "base/messages.h"
#include "engine/scan.h"
#include "jobs/reading.h"
#include "jobs/terms.h"

namespace plaudit::jobs {

// CMake lists the files of jobs/list here. The file NAME.cpp defines NAME::describe().
#define PLAUDIT_JOB(name) \
  namespace name {        \
  Job describe();         \
  }
#include "job_list.inc"
#undef PLAUDIT_JOB

const std::vector<Job>& all_jobs() {
  static const std::vector<Job> jobs = [] {
    std::vector<Job> all;
#define PLAUDIT_JOB(name) all.push_back(name::describe());
#include "job_list.inc"
#undef PLAUDIT_JOB
    std::ranges::stable_sort(all, {}, &Job::place);
    return all;
  }();
  return jobs;
}

std::vector<FlagGroup> Job::groups() const {
  std::vector<FlagGroup> all = own_groups;
  all.insert(all.end(), {selection_flags(), input_flags()});
  return all;
}

Scorer Call::scorer() const {
  const Scorer whole = given.scorer ? *given.scorer : scorer_of(options, run);
  return options.has(kAboutFlag) ? whole.about(options.terms(kAboutFlag)) : whole;
}

std::shared_ptr<const EntityTable> Call::entities() const { return entity_table(reviews, run); }

Table Call::table(std::vector<Column> columns) const {
  const bool has_ids = std::ranges::count(columns, "id", &Column::name) > 0;
  return {*rows, std::move(columns), has_ids ? entities() : nullptr};
}

void Call::flush() const {
  rows->flush();
  output.flush();
}

void Call::conclude(std::string_view summary) const {
  rows->finish();
  output.flush();
  note(run, NoteCode::kSummary, summary);
}

void Call::tell(std::initializer_list<Cell> cells) {
  for (const Cell& cell : cells) {
    const Column& fact = job.facts.at(facts.size());
    facts.emplace_back(fact.name, display::Json(fact, cell));
  }
}

}  // namespace plaudit::jobs
