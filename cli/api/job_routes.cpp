// Each job of the table is a route, and takes its flags as parameters.
#include <algorithm>

#include "api/notes.h"
#include "api/route.h"
#include "api/scorers.h"
#include "display/formats.h"
#include "jobs/reading.h"
#include "jobs/terms.h"

namespace plaudit::cli {
namespace {

/// A column that only the reader gives, or only terms, is optional.
Column rows_shape(const jobs::Job& job) {
  Column rows{"rows", Column::Type::kList, job.columns};
  const auto has = [](const std::vector<Column>& columns, std::string_view name) {
    return std::ranges::count(columns, name, &Column::name) > 0;
  };
  for (Column& column : rows.fields) {
    column.is_optional |= !job.other_columns.empty() && !has(job.other_columns, column.name);
  }
  std::vector<Column> others = job.other_columns;
  if (has(job.columns, "id")) others.push_back({.name = std::string(EntityTable::kName)});
  for (Column& column : others) {
    column.is_optional = true;
    if (!has(rows.fields, column.name)) rows.fields.push_back(column);
  }
  return rows;
}

Column full_shape(const jobs::Job& job) {
  using enum Column::Type;
  return {"", kObject, {rows_shape(job), {"facts", kObject, job.facts}, notes_column()}};
}

void answer_by_job(const jobs::Job& job, const Question& question) {
  const auto format = question.options.choice<AnswerFormat>(kAnswerFormatFlag);
  const auto rows = format == AnswerFormat::kCsv
                        ? display::delimited_rows(question.body, ',', /*guards_formulas=*/true)
                        : display::json_rows(question.body, /*in_array=*/true);
  jobs::Call call{.job = job,
                  .options = question.options,
                  .reviews = question.reviews,
                  .rows = rows.get(),
                  .output = question.body,
                  .run = question.run,
                  .given = {.scorer = question.scorer}};
  // The rows are streamed, so that an answer that is too long stops the job.
  if (format == AnswerFormat::kFull) question.body.write(R"({"rows":)");
  job.run(call);
  rows->finish();
  if (format != AnswerFormat::kFull) return;
  question.body.write(R"(,"facts":)" + display::Json::object(call.facts).text() + R"(,"notes":)" +
                      question.notes().text() + "}\n");
}

}  // namespace

std::vector<const Flag*> parameters_of(std::span<const FlagGroup> groups) {
  std::vector<const Flag*> withheld = jobs::input_flags().flags;
  withheld.insert(withheld.end(), {&jobs::kEntitiesIdFlag, &jobs::kKeepFlag});
  std::vector<const Flag*> parameters;
  for (const FlagGroup& group : groups) {
    for (const Flag* flag : group.flags) {
      if (flag == &jobs::kLexiconFlag) flag = &built_in_lexicon_flag();
      if (flag->type() == Flag::Type::kFile || flag->is_for_command_only) continue;
      if (std::ranges::count(withheld, flag) == 0) parameters.push_back(flag);
    }
  }
  return parameters;
}

std::vector<Route> job_routes() {
  std::vector<Route> routes;
  for (const jobs::Job& job : jobs::all_jobs()) {
    if (!job.is_served) continue;
    std::vector<const Flag*> parameters = parameters_of(job.groups());
    parameters.push_back(&kAnswerFormatFlag);
    routes.push_back({std::string(job.name), std::string(job.summary), std::move(parameters),
                      rows_shape(job),
                      [&job](const Question& question) { answer_by_job(job, question); },
                      full_shape(job), job.for_assistants});
  }
  return routes;
}

}  // namespace plaudit::cli
