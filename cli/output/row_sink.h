#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "plaudit/points.h"

namespace plaudit::cli {

struct Column {
  enum class Type {
    kText,
    kInteger,
    kPoints,
    kJson,  ///< Text that is already JSON. Only the JSON formats have such a column.
  };

  std::string name;
  Type type = Type::kText;
  /// A table draws this number as a bar too, and so holds all its rows until the end.
  bool has_bar = false;
};

/// One value of a row. Its column's type says which member counts.
struct Cell {
  Cell() : is_null(true) {}
  Cell(std::string_view value) : text(value) {}
  Cell(const std::string& value) : text(value) {}
  Cell(const char* value) : text(value) {}
  Cell(std::integral auto value) : number(static_cast<std::int64_t>(value)) {}
  Cell(Points value) : number(value.millionths) {}

  std::string_view text;
  std::int64_t number = 0;  ///< An integer, or Points::millionths.
  bool is_null = false;
};

/// An output format. Calls come one at a time, on any thread.
class RowSink {
 public:
  virtual ~RowSink() = default;

  /// One cell for each column. The text is valid only during the call.
  virtual void write(std::span<const Cell> row) = 0;
  /// Gives up the rows that were held back, if the format allows it.
  virtual void flush() {}
  /// Follows the last row, unless the run fails.
  virtual void finish() {}
};

}  // namespace plaudit::cli
