// A screening policy's flags, and a screened review's row. The server's gate shares them with the
// job.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/options.h"
#include "jobs/table.h"
#include "plaudit/screen.h"

namespace plaudit::jobs {

/// A screening policy, compiled.
struct Gate {
  Screener screener;
  bool gives_reasons;  ///< It has categories, actions or contacts to tell apart.
};

FlagGroup gate_flags();
bool has_policy(const Options& call);
/// Throws unless has_policy().
Gate make_gate(const Options& call, const RunOptions& run);

/// From the values of --detect.
std::vector<ContactKind> parse_kinds(std::span<const std::string> values);

/// As the column `verdict` has it.
std::string_view name_of(Decision decision);

/// The last is `reasons`, which only a Gate that gives them has.
std::vector<Column> screened_columns(Form form);
/// One for each of those columns.
std::vector<Cell> screened_cells(const ScreenedReview& review, Form form, CellStore& store);

/// A ban list, as it is printed for editing.
void write_rules(std::span<const Rule> rules, RowTarget& target);

}  // namespace plaudit::jobs
