#include "jobs/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace plaudit::jobs {
namespace {

/// JSON and data frames would lose one of two columns that share a name.
void make_names_distinct(std::vector<Column>& columns) {
  std::set<std::string> taken;
  for (const bool yielding : {false, true}) {
    for (Column& column : columns) {
      if (column.yields != yielding) continue;
      const std::string name = column.name;
      for (int copy = 2; !taken.insert(column.name).second; ++copy) {
        column.name = fmt::format("{}_{}", name, copy);
      }
    }
  }
}

}  // namespace

std::vector<Column> followed_by(std::vector<Column> columns, const std::vector<std::string>& names,
                                Column::Type type) {
  for (const std::string& name : names) columns.push_back({name, type});
  return columns;
}

Table::Table(RowTarget& target, std::vector<Column> columns,
             std::shared_ptr<const EntityTable> entities)
    : target_(target) {
  if (entities && entities->column(EntityTable::kName) != nullptr) {
    entities_ = std::move(entities);
    const auto id = std::ranges::find(columns, "id", &Column::name);
    id_column_ = id - columns.begin();
    columns.insert(id + 1, {.name = std::string(EntityTable::kName), .yields = true});
  }
  make_names_distinct(columns);
  for (std::size_t at = columns.size(); at-- > 0 && !has_lists(target.form());) {
    if (columns[at].type == Column::Type::kBool) columns[at].type = Column::Type::kText;
    if (columns[at].type != Column::Type::kList) continue;
    dropped_columns_.push_back(at);
    columns.erase(columns.begin() + at);
  }
  target.start(std::move(columns));
}

void Table::write(std::span<const Cell> row) {
  if (!entities_ && dropped_columns_.empty()) return target_.write(row);
  row_.assign(row.begin(), row.end());
  if (entities_) {
    row_.insert(row_.begin() + id_column_ + 1,
                text_or_null(entities_->name_of(row[id_column_].text)));
  }
  for (const std::size_t at : dropped_columns_) row_.erase(row_.begin() + at);
  target_.write(row_);
}

}  // namespace plaudit::jobs
