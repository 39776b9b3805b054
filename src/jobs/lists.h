// What the jobs that list topics and problems share.
#pragma once

#include "jobs/job.h"

namespace plaudit::jobs {

inline constexpr Flag kListPerFlag{.name = "--per",
                                   .value = "week|month|quarter|year",
                                   .help = "Give each period its own list, oldest first."};
inline constexpr Flag kListGroupFlag{
    .name = "--group", .value = "COLUMN", .help = "Give each value of this column its own list."};
inline FlagGroup list_part_flags() { return {"Parts", {&kListPerFlag, &kListGroupFlag}}; }

/// The optional `period` and `group`, and then these.
std::vector<Column> with_part_columns(const std::vector<Column>& columns);

/// The rows of such a job. It has those two columns only if their flags are given.
class PartTable {
 public:
  explicit PartTable(const Call& call);

  void write(std::string_view period, std::string_view group, std::initializer_list<Cell> cells);

 private:
  bool has_periods_;
  bool has_groups_;
  Table table_;
};

/// From 0 to 1.
Cell share_cell(std::optional<double> share);

}  // namespace plaudit::jobs
