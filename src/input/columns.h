#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "input/attribute.h"
#include "input/cell_plan.h"
#include "input/known_names.h"
#include "plaudit/reviews.h"

namespace plaudit {

struct ReadContext;

struct Column {
  std::string name;       ///< Empty if the file has no header. Nested fields are "outer.inner".
  bool is_group = false;  ///< It holds other fields, so it is never picked by a well-known name.
};

/// All of a file's columns, and which of them a job reads.
struct ChosenHeader {
  std::vector<Column> columns;
  std::optional<std::size_t> id;
  std::vector<std::size_t> texts;
  std::vector<std::size_t> kept;  ///< Those asked for.
  std::vector<std::optional<std::size_t>> attributes;
  bool name_is_guess = false;  ///< It is a bare "name", which may be the reviewer's.
};

/// The id of every review in a file that has no column for it.
inline constexpr std::string_view kOnlyEntity = "all";

/// Places in the list of columns.
struct ColumnChoice {
  std::optional<std::size_t> id;
  std::vector<std::size_t> texts;
  std::vector<std::size_t> kept;  ///< Those asked for, and then the attributes that need a place.
  std::vector<AttributePlace> attributes;
  CellPlan cells;
  /// How many of the last `texts` only a gate reads, such as a title. A row may lack them.
  std::size_t other_texts = 0;
  bool is_one_entity = false;
  bool id_is_guess = false;  ///< It is a bare "id", which may be the review's own.
  std::shared_ptr<const ChosenHeader> header;  ///< If there is a ReadContext::on_header.

  std::string problem;  ///< If set, there is no choice. It says why, and lists the columns.
  std::string note;     ///< What to tell the user, if anything was picked for them.
  std::string warning;

  std::span<const std::size_t> main_texts() const {
    return std::span(texts).first(texts.size() - other_texts);
  }

  /// Calls `visit(std::size_t&)` for every place.
  template <class Visit>
  void for_each(Visit visit) {
    if (id) visit(*id);
    for (std::size_t& column : texts) visit(column);
    for (std::size_t& column : kept) visit(column);
  }
};

/// Finds the columns that the options name, and picks the rest by their well-known names.
ColumnChoice choose_columns(const std::vector<Column>& columns, const ReadContext& reading);

/// Their names, in quotes, for a message.
std::string list_columns(const std::vector<Column>& columns);

/// Finds one column, as the only text of a choice.
ColumnChoice find_column(const std::vector<Column>& columns, const std::string& word);

/// What to call a column so that just it is found: its name or else its number.
std::string word_for_column(const std::vector<Column>& columns, std::size_t column);

/// A choice in a table whose nested fields are not known until its columns are read.
struct TopLevelChoice {
  std::vector<Column> columns;      ///< Those of the table, then each "a.b" that the options name.
  std::vector<std::size_t> owners;  ///< For each of them, the column of the table to read.
  ColumnChoice choice;

  ChosenColumns::Place place(std::size_t column) const;
};

TopLevelChoice choose_top_level(const std::vector<std::string>& names, const ReadContext& reading);

/// Throws the choice's problem, or makes it that of the morsels to come and gives its note.
void announce(const ColumnChoice& choice, const std::string& file, ReadContext& reading);

/// The number, from 1, if that is what the user's word for a column is.
std::optional<std::size_t> column_number(std::string_view word);

}  // namespace plaudit
