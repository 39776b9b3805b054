#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "binding.h"
#include "jobs/table.h"

namespace plaudit::python {

using jobs::Cell;
using jobs::Column;

/// Rows gathered into Arrow's memory layout, which PyArrow then wraps without a copy.
class Columns final : public jobs::RowTarget {
 public:
  struct Values {
    explicit Values(const Column& column);
    void append(const Cell& cell);

    Column column;
    std::size_t size = 0;
    std::string validity;  ///< A bit for each value.
    std::string fixed;     ///< Numbers, bits, or offsets into `text` or `fields`.
    std::string text;
    std::vector<Values> fields;  ///< Of all the items of a list column.
  };

  Columns() = default;
  explicit Columns(std::vector<Column> columns) { start(std::move(columns)); }

  jobs::Form form() const override { return jobs::Form::kFrame; }
  void start(std::vector<Column> columns) override;
  void write(std::span<const Cell> row) override;

  std::size_t size() const { return values_.empty() ? 0 : values_.front().size; }
  std::size_t text_bytes() const;
  std::vector<Values>& values() { return values_; }

 private:
  std::vector<Values> values_;
};

void bind_columns(nb::module_& module);

}  // namespace plaudit::python
