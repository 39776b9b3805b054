#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "display/rows.h"
#include "select/entity_table.h"

namespace plaudit::jobs {

using display::Cell;
using display::CellStore;
using display::Column;
using display::Form;
using display::list_of;
using display::RowTarget;
using display::text_or_null;

template <class Value>
Cell value_or_null(const std::optional<Value>& value) {
  return value ? Cell(*value) : Cell();
}

/// `columns`, and then one of the given type for each name.
std::vector<Column> followed_by(std::vector<Column> columns, const std::vector<std::string>& names,
                                Column::Type type);

/// Writes a job's rows in the form that their target can hold, so CSV loses the lists. If there is
/// a table of entities with names, it puts `name` after `id`. A name that is taken gets a suffix,
/// as in "total_2".
class Table {
 public:
  Table(RowTarget& target, std::vector<Column> columns,
        std::shared_ptr<const EntityTable> entities = nullptr);

  void write(std::span<const Cell> row);
  void write(std::initializer_list<Cell> row) { write(std::span(row.begin(), row.size())); }

 private:
  RowTarget& target_;
  std::shared_ptr<const EntityTable> entities_;  // Null unless names are added.
  std::size_t id_column_ = 0;
  std::vector<std::size_t> dropped_columns_;  // The last first.
  std::vector<Cell> row_;
};

}  // namespace plaudit::jobs
