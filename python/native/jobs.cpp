// The table of jobs, for Python to make its functions from, and the one way to run a job.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "binding.h"
#include "columns.h"
#include "commands.h"
#include "jobs/job.h"
#include "opinion/corpus.h"
#include "tables.h"

namespace plaudit::python {
namespace {

using jobs::Flag;
using jobs::Given;
using jobs::Job;

std::string keyword_of(const Flag& flag) {
  std::string keyword(flag.keyword.empty() ? flag.bare_name() : flag.keyword);
  std::ranges::replace(keyword, '-', '_');
  return keyword;
}

/// As --no-header is `header=False`.
bool is_inverted(const Flag& flag) {
  return flag.name.starts_with("--no-") && !flag.keyword.empty();
}

/// Those of every command, since the index's are no job's.
std::vector<const Flag*> all_flags() {
  std::vector<const Flag*> flags;
  for (const cli::Command& command : cli::all_commands()) {
    for (const Flag* flag : command.flags()) flags.push_back(flag);
  }
  return flags;
}

using Groups = std::vector<std::pair<std::string_view, std::vector<const Flag*>>>;

Groups groups_of(const Job& job) {
  Groups groups;
  for (jobs::FlagGroup& group : job.groups()) {
    std::erase_if(group.flags, [](const Flag* flag) { return flag->is_for_command_only; });
    groups.emplace_back(group.title, group.flags);
  }
  return groups;
}

std::vector<std::string> names_of(const std::vector<Column>& columns) {
  std::vector<std::string> names;
  for (const Column& column : columns) {
    if (!column.is_optional) names.push_back(column.name);
  }
  return names;
}

/// What a job gave: rows or a page, and each fact as JSON.
struct Outcome final : display::TextOutput {
  void write(std::string_view bytes) override { page += bytes; }

  Columns rows;
  std::string page;
  std::map<std::string, std::string> facts;
};

using Ask = std::function<nb::bytes(nb::bytes)>;

/// With `ask`, the job puts its questions to other machines, and `reviews` are not read.
Outcome run_job(const Job& job, const Options& options, Given given, std::vector<std::string> paths,
                const std::optional<Ask>& ask, const Reviews& reviews, Run& run) {
  RemoteCorpus corpus([&](const std::string& question) {
    const nb::gil_scoped_acquire gil;
    return std::string(view_of((*ask)(bytes_of(question))));
  });
  if (ask) given.corpus = &corpus;
  Outcome outcome;
  jobs::Call call{job,           options, reviews,       std::move(paths),
                  &outcome.rows, outcome, run.options(), std::move(given)};
  job.run(call);
  for (const auto& [name, json] : call.facts) outcome.facts.emplace(name, json.text());
  return outcome;
}

void bind_descriptions(nb::module_& module) {
  nb::class_<Flag>(module, "Flag")
      .def_ro("name", &Flag::name)
      .def_ro("help", &Flag::help)
      .def_ro("repeatable", &Flag::repeatable)
      .def_ro("is_required", &Flag::is_required)
      .def_prop_ro("keyword", &keyword_of)
      .def_prop_ro("is_inverted", &is_inverted)
      .def_prop_ro("choices", &Flag::choices)
      .def_prop_ro("type", [](const Flag& flag) {
        constexpr std::array kNames = {"switch", "choice", "count", "number", "size", "date",
                                       "column", "id",     "words", "file",   "text"};
        return kNames.at(static_cast<std::size_t>(flag.type()));
      });
  nb::class_<Job>(module, "Job")
      .def_ro("command", &Job::name)
      .def_ro("summary", &Job::summary)
      .def_prop_ro(
          "main_keyword",
          [](const Job& job) { return job.main_flag != nullptr ? keyword_of(*job.main_flag) : ""; })
      .def_prop_ro("groups", &groups_of, nb::rv_policy::reference)
      .def_prop_ro("columns", [](const Job& job) { return names_of(job.columns); })
      .def_prop_ro("other_columns", [](const Job& job) { return names_of(job.other_columns); })
      .def_prop_ro("facts", [](const Job& job) { return names_of(job.facts); })
      .def_prop_ro("sharing", [](const Job& job) {
        constexpr std::array kNames = {"none", "rows", "tallies", "questions", "copies"};
        return kNames.at(static_cast<std::size_t>(job.sharing));
      });
  module.def("all_flags", &all_flags, nb::rv_policy::reference);
  module.def("all_jobs", &jobs::all_jobs, nb::rv_policy::copy);
}

}  // namespace

std::string as_keyword(std::string_view option, std::string_view value) {
  const std::vector<const Flag*> flags = all_flags();
  const auto flag = std::ranges::find(flags, option, &Flag::bare_name);
  const std::string keyword = flag == flags.end() ? std::string(option) : keyword_of(**flag);
  if (flag != flags.end() && (*flag)->type() == Flag::Type::kSwitch) {
    return keyword + (is_inverted(**flag) ? "=False" : "=True");
  }
  return value.empty() ? keyword + '=' : fmt::format(R"({}="{}")", keyword, value);
}

void bind_jobs(nb::module_& module) {
  bind_descriptions(module);
  nb::class_<Given>(module, "Given")
      .def("__init__",
           [](Given* self, TableReaders readers) {
             new (self) Given{.open_table = table_host(std::move(readers))};
           })
      .def("set_gate",
           [](Given& given, const Screener& screener, bool gives_reasons) {
             given.gate = {screener, gives_reasons};
           })
      .def_rw("scorer", &Given::scorer)
      .def_rw("start", &Given::start)
      .def_rw("excluded", &Given::excluded);
  nb::class_<Outcome>(module, "Outcome")
      .def_prop_ro("rows", [](Outcome& outcome) { return &outcome.rows; })
      .def_ro("page", &Outcome::page)
      .def_ro("facts", &Outcome::facts);
  module.def("run_job", &run_job, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
             nb::arg(), nb::arg(), WithoutGil());
}

}  // namespace plaudit::python
