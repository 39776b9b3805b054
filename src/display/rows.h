// A job's result is typed rows. Every format, schema and data frame is made from them.
#pragma once

#include <concepts>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plaudit/points.h"

namespace plaudit::display {

struct Column {
  enum class Type { kText, kInteger, kPoints, kBool, kObject, kList };

  std::string name;
  Type type = Type::kText;
  /// Those of an object, or of each item of a list. A list of plain values has one, with no name.
  std::vector<Column> fields;
  /// Only some options give it.
  bool is_optional = false;
  /// A table draws this number as a bar too, and so holds all its rows until the end.
  bool has_bar = false;
  /// If a category or a kept column has this name too, that one keeps it.
  bool yields = false;
  /// It comes after the columns that --keep copies from the input.
  bool follows_kept = false;

  bool has_plain_items() const { return type == Type::kList && fields.front().name.empty(); }
};

inline Column list_of(Column::Type items, std::string name) {
  return {std::move(name), Column::Type::kList, {{"", items}}};
}

/// One value of a row, which owns nothing. Its column's type says which member counts.
struct Cell {
  Cell() : is_null(true) {}
  Cell(std::string_view value) : text(value) {}
  Cell(const std::string& value) : text(value) {}
  Cell(const char* value) : text(value) {}
  Cell(bool value) : text(value ? "true" : "false"), number(value ? 1 : 0) {}
  Cell(std::integral auto value) : number(static_cast<std::int64_t>(value)) {}
  Cell(Points value) : number(value.millionths) {}

  /// The fields of an object, or those of all a list's items, one item after another.
  std::span<const Cell> parts() const { return {first_part, static_cast<std::size_t>(number)}; }

  std::string_view text;
  std::int64_t number = 0;  ///< An integer, Points::millionths, or the number of parts.
  const Cell* first_part = nullptr;
  bool is_null = false;
};

inline Cell text_or_null(std::string_view text) { return text.empty() ? Cell() : Cell(text); }

/// Owns the texts and parts of a row's cells.
class CellStore {
 public:
  Cell text(std::string text) { return texts_.emplace_back(std::move(text)); }

  /// An object or a list.
  Cell nest(std::vector<Cell> parts) {
    Cell cell(parts.size());
    cell.first_part = parts_.emplace_back(std::move(parts)).data();
    return cell;
  }
  Cell list(const auto& values) { return nest({values.begin(), values.end()}); }

  void clear() {
    texts_.clear();
    parts_.clear();
  }

 private:
  std::deque<std::string> texts_;
  std::deque<std::vector<Cell>> parts_;
};

/// What a RowTarget can hold, which decides the form of a list such as a term's quotations.
enum class Form {
  kForPeople,  ///< A table. A job may write a view of its own instead.
  kFlat,       ///< CSV, TSV or Parquet.
  kJson,
  kFrame,  ///< A data frame, which has lists but no objects outside them.
};

inline bool has_lists(Form form) { return form == Form::kJson || form == Form::kFrame; }

/// Takes a job's rows. Calls come one at a time, on any thread.
class RowTarget {
 public:
  virtual ~RowTarget() = default;

  virtual Form form() const = 0;
  /// Comes first, before the work. The names are distinct. Unless has_lists(form()), the types are
  /// only text, integers and points.
  virtual void start(std::vector<Column> columns) = 0;
  /// One cell for each column, valid only during the call.
  virtual void write(std::span<const Cell> row) = 0;
  /// Gives up the rows that were held back, if the format allows it.
  virtual void flush() {}

  /// Follows the last row, unless the run fails. Only the first call counts.
  void finish() {
    if (!std::exchange(is_finished_, true)) write_end();
  }

 private:
  virtual void write_end() {}

  bool is_finished_ = false;
};

}  // namespace plaudit::display
