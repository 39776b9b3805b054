#include "jobs/job.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/messages.h"
#include "engine/scan.h"
#include "input/source.h"
#include "jobs/reading.h"
#include "jobs/terms.h"
#include "rank/entity_labels.h"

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
  FlagGroup selection = selection_flags();
  // Learning has its own --rating, which can be repeated.
  std::erase_if(selection.flags, [&](const Flag* shared) {
    return std::ranges::any_of(own_groups, [&](const FlagGroup& group) {
      return std::ranges::count(group.flags, shared->name, &Flag::name) > 0;
    });
  });
  all.insert(all.end(), {std::move(selection), input_flags()});
  return all;
}

Scorer Call::scorer() const {
  const Scorer whole = given.scorer ? *given.scorer : scorer_of(options, run);
  return options.has(kAboutFlag) ? whole.about(options.terms(kAboutFlag)) : whole;
}

std::shared_ptr<const EntityTable> Call::entities() const {
  std::shared_ptr<const EntityTable> table = entity_table(reviews, run);
  if (!options.has(kNameFlag) || (table && table->column(EntityTable::kName) != nullptr)) {
    return table;
  }
  if (!reviews.source().can_reread()) {
    throw option_error(fmt::format("here {} needs reviews that can be read twice, such as a file",
                                   kNameFlag.option()));
  }
  if (!names) names = std::make_shared<EntityTable>(read_entity_names(reviews, run));
  return names;
}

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
