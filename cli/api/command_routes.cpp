// A route that has a command's name runs that command, and takes its flags as parameters.
#include <algorithm>

#include "api/route.h"
#include "api/schema.h"
#include "api/scorers.h"
#include "commands.h"
#include "common_flags.h"
#include "input_flags.h"
#include "jobs/opinion_jobs.h"
#include "jobs/rank_job.h"
#include "jobs/review_jobs.h"
#include "term_flags.h"

namespace plaudit::cli {
namespace {

/// The columns that a job starts its table with.
std::vector<Column> columns_of(const std::function<void(jobs::RowTarget&)>& write) {
  struct Header : jobs::RowTarget {
    void start(std::vector<Column> given) override { columns = std::move(given); }
    void write(std::span<const Cell>) override {}

    std::vector<Column> columns;
  } header;
  write(header);
  return header.columns;
}

RowShape search_shape() {
  const auto write = [](auto& to) { jobs::write_search({}, {}, Column::Type::kJson, {}, to); };
  return {columns_of(write),
          {{"wishes", array_schema(object_schema({jobs::evidence_columns()}))}},
          {{std::string(EntityTable::kName)}}};
}

RowShape rank_shape() {
  const Scorer uncategorized(Lexicon().add_words("good", Lexicon::kPositive));
  const auto columns = [&](const Breakdown& breakdown) {
    const PartRanker ranker(uncategorized, {.by = RankBy::kMean}, breakdown);
    return columns_of([&](auto& to) { jobs::write_rank(ranker, ranker.empty_table(), to); });
  };
  RowShape shape{.columns = columns({}), .optional = columns({Period::kYear, "group", true})};
  shape.optional.push_back({std::string(EntityTable::kName)});
  return shape;
}

RowShape topics_shape() {
  return {columns_of([](auto& to) { jobs::write_topics({}, to); })};
}

RowShape changes_shape() {
  return {.columns = columns_of([](auto& to) { jobs::write_changes({}, {}, to); }),
          .optional = {{std::string(EntityTable::kName)}}};
}

RowShape explain_shape() {
  return {jobs::followed_by(jobs::term_columns(Column::Type::kJson), {"quotations"},
                            Column::Type::kJson),
          {{"negated", std::string(kSwitchSchema)},
           {"quotations", array_schema(object_schema({jobs::quotation_columns()}))}}};
}

Route command_route(std::string_view name, const RowShape& shape, std::string_view required = {}) {
  const Command& command = *std::ranges::find(all_commands(), name, &Command::name);
  std::vector<Parameter> parameters = parameters_of(command.groups);
  for (Parameter& parameter : parameters) parameter.is_required = parameter.name() == required;
  parameters.push_back({&kAnswerFormatFlag});
  return {std::string(name), std::string(command.summary), std::move(parameters),
          array_schema(object_schema(shape)), [&command](const Question& question) {
            Arguments arguments{.values = question.values};
            arguments.values.try_emplace(std::string(kFormatFlag.name), 1, "json");
            const Host host;
            Invocation call(command, std::move(arguments), host, &question.served);
            command.run(call);
          }};
}

}  // namespace

std::vector<Parameter> parameters_of(std::span<const FlagGroup> groups) {
  std::vector<const Flag*> withheld{&jobs::kEntitiesIdFlag};
  for (const FlagGroup& group : {input_flags(), row_output_flags(), run_flags()}) {
    withheld.insert(withheld.end(), group.flags.begin(), group.flags.end());
  }
  std::vector<Parameter> parameters;
  for (const FlagGroup& group : groups) {
    for (const Flag* flag : group.flags) {
      if (flag == &kLexiconFlag) flag = &built_in_lexicon_flag();
      if (flag->value == "FILE" || std::ranges::count(withheld, flag) > 0) continue;
      parameters.push_back({flag});
    }
  }
  return parameters;
}

std::vector<Route> command_routes() {
  return {command_route("search", search_shape(), "for"), command_route("rank", rank_shape()),
          command_route("topics", topics_shape()), command_route("changes", changes_shape(), "at"),
          command_route("explain", explain_shape(), "entity")};
}

}  // namespace plaudit::cli
