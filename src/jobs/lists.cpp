#include "jobs/lists.h"

#include <cmath>

namespace plaudit::jobs {
namespace {

std::vector<Column> given_columns(const Options& options, std::vector<Column> columns) {
  if (!options.has(kListGroupFlag)) columns.erase(columns.begin() + 1);
  if (!options.has(kListPerFlag)) columns.erase(columns.begin());
  return columns;
}

}  // namespace

std::vector<Column> with_part_columns(const std::vector<Column>& columns) {
  std::vector<Column> all = {{.name = "period", .is_optional = true},
                             {.name = "group", .is_optional = true}};
  all.insert(all.end(), columns.begin(), columns.end());
  return all;
}

PartTable::PartTable(const Call& call)
    : has_periods_(call.options.has(kListPerFlag)),
      has_groups_(call.options.has(kListGroupFlag)),
      table_(call.table(given_columns(call.options, call.job.columns))) {}

void PartTable::write(std::string_view period, std::string_view group,
                      std::initializer_list<Cell> cells) {
  std::vector<Cell> row;
  if (has_periods_) row.emplace_back(period);
  if (has_groups_) row.push_back(text_or_null(group));
  row.insert(row.end(), cells);
  table_.write(row);
}

Cell share_cell(std::optional<double> share) {
  return share ? Points{std::llround(*share * Points::kScale)} : Cell();
}

}  // namespace plaudit::jobs
