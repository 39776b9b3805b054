#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "binding.h"
#include "output/row_sink.h"
#include "plaudit/rank.h"

namespace plaudit::python {

using cli::Cell;
using cli::Column;

/// Rows gathered into Arrow's memory layout, which PyArrow then wraps without a copy. Text is
/// large_string, integers are int64 and points are float64.
class Columns {
 public:
  struct Values {
    Column column;
    std::string validity;  ///< A bit for each row.
    std::string fixed;     ///< Numbers, or offsets into `text`: 8 bytes each.
    std::string text;
  };

  explicit Columns(const std::vector<Column>& columns);

  void write(std::span<const Cell> row);
  void write(std::initializer_list<Cell> row) { write(std::span(row.begin(), row.size())); }

  std::size_t size() const { return size_; }
  std::size_t text_bytes() const;
  std::vector<Values>& values() { return values_; }

 private:
  std::vector<Values> values_;
  std::size_t size_ = 0;
};

/// `columns`, and then one of the given type for each name.
std::vector<Column> followed_by(std::vector<Column> columns, const std::vector<std::string>& names,
                                Column::Type type);

/// A null for a review without an id.
inline Cell id_cell(std::string_view id) { return id.empty() ? Cell() : Cell(id); }

Columns to_columns(const Ranking& ranking);

void bind_columns(nb::module_& module);

}  // namespace plaudit::python
