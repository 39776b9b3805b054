// The table of jobs. Each file in jobs/list describes one: its flags, its columns and its function.
// The command, its help, Python, Spark, the API, OpenAPI and MCP are loops over all_jobs(), so a
// new file there is a new job in each. tests/python/test_front_ends.py holds them to the same
// results.
#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "display/json.h"
#include "display/text_output.h"
#include "jobs/gate.h"
#include "jobs/options.h"
#include "jobs/table.h"
#include "plaudit/reviews.h"
#include "plaudit/scorer.h"

namespace plaudit {
class Corpus;
}

namespace plaudit::jobs {

struct Call;

/// The heading that the help lists a job under.
enum class Section { kEveryday, kPoints };

/// How a job's work is shared among the machines of a cluster.
enum class Sharing {
  kNone,
  kRows,       ///< Each review's row depends on no other review.
  kTallies,    ///< Each machine tallies its reviews, and the sums are ranked: see jobs/ranking.h.
  kQuestions,  ///< The job runs on one machine, and asks all its questions of Given::corpus.
  kCopies,     ///< Each machine sketches its reviews, and like sketches meet: see suspect/copies.h.
};

struct Job {
  static constexpr int kLastPlace = 100;

  std::string_view name;         ///< One word, or two as in "lexicon learn". Python has the last.
  std::string_view usage;        ///< For the usage line, such as "[FILE... | INDEX] [TERMS]".
  std::string_view summary;      ///< One line, with no full stop.
  std::string_view description;  ///< A line break starts a paragraph.
  std::vector<std::string_view> examples;
  Section section = Section::kEveryday;
  int place = kLastPlace;  ///< In its section.

  /// Its own flags. Every job also takes those that choose and read the reviews.
  std::vector<FlagGroup> own_groups;
  const Flag* main_flag = nullptr;  ///< Python takes this one by position too.

  /// Those whose names are fixed. A job with none writes a page to Call::output instead.
  std::vector<Column> columns;
  /// Those with terms, if they differ from the reader's, or with a flag that asks for another
  /// table.
  std::vector<Column> other_columns;
  /// What it tells of the result as a whole, through Call::tell().
  std::vector<Column> facts;

  bool is_served = true;  ///< Whether it is a route of the API.
  /// Tells a model which questions it answers, and how to read it. If set, it is a tool of `mcp`.
  std::string_view for_assistants;
  Sharing sharing = Sharing::kNone;
  void (*run)(Call&);

  std::vector<FlagGroup> groups() const;
};

/// In the order of the help.
const std::vector<Job>& all_jobs();

/// What a front end has at hand, so that the job need not make it from flags that name files.
struct Given {
  std::optional<Scorer> scorer;
  std::optional<Gate> gate;
  std::optional<Lexicon> start;  ///< For learning, as is the next.
  std::vector<std::string> excluded;
  decltype(InputOptions::open_table) open_table;  ///< For a table that a flag names.
  Corpus* corpus = nullptr;  ///< Stands in for reviews that are spread over machines.
};

/// One run of a job. A front end fills this in, runs the job, and then finishes `rows`.
struct Call {
  const Job& job;
  const Options& options;
  Reviews reviews;                 ///< With the selection.
  std::vector<std::string> paths;  ///< Those of the reviews, if they are in files.
  display::RowTarget* rows;        ///< May be null if the job has no columns.
  display::TextOutput& output;     ///< For a page, or for a view in place of a table.
  RunOptions run;
  Given given;

  display::Json::Members facts;  ///< As told.
  bool fails_check = false;  ///< It found what a flag such as --fail-on-hit asked it to fail on.
  mutable std::shared_ptr<const EntityTable> names;  ///< For entities().

  Form form() const { return rows->form(); }
  /// The given one, or that of the term flags, or the reader; in each case, with --about.
  Scorer scorer() const;
  /// The selection's table of entities, or else one of the names that --name gives, or else null.
  std::shared_ptr<const EntityTable> entities() const;

  /// Starts the rows.
  Table table(std::vector<Column> columns) const;
  Table table() const { return table(job.columns); }
  /// Hands the rows so far to a reader that may be waiting.
  void flush() const;
  /// Ends the rows, and then sums them up in a note, which on a terminal thus comes last.
  void conclude(std::string_view summary) const;
  /// One cell for each of Job::facts.
  void tell(std::initializer_list<Cell> cells);
};

}  // namespace plaudit::jobs
