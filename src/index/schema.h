#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "engine/scan.h"
#include "index/bytes.h"
#include "input/source.h"
#include "plaudit/index.h"

namespace plaudit::index {

/// What messages call an index.
struct IndexName {
  std::string text;
  bool is_users_own = true;

  /// Says what it lacks and, between `before` and `after`, which command builds it anew.
  Error lacks(std::string_view cause, std::string_view before, std::string_view after) const;
};

/// Each review has these cells, and after them one for each kept column. The name is its
/// entity's. Format 2 has no such cell, and is read as if it were empty.
enum Cell : std::size_t { kDateCell, kRatingCell, kNameCell, kKeyCell, kFirstKeptCell };

/// The columns of an index. It has the whole header of the first file, so that a question finds its
/// columns just as it would there, by name or by number.
struct Schema {
  struct Field {
    std::string word;       ///< What a later file is asked for; empty if there is nothing to ask.
    bool is_given = false;  ///< If not, a file that lacks it has a well-known name picked.
    std::optional<std::size_t> place;  ///< In `header`, once some file has had it.
  };

  bool keeps_text = true;
  bool id_from_filename = false;
  /// The column that was taken for the entities' names turned out to hold the reviewers'. It then
  /// names no entity, as in a file, and nobody asked for it to be kept.
  bool forgets_names = false;
  DateOrder date_order = DateOrder::kAuto;  ///< As given to the build.
  std::vector<Column> header;
  Field id;
  std::vector<Field> texts;
  std::vector<Field> cells{kFirstKeptCell};

  /// What a build of these reviews is told. Its first file gives the rest. If they come from an
  /// index, `source` is its schema, and what that was told holds on.
  static Schema of(const Reviews& reviews, const Schema* source, const IndexOptions& chosen);

  bool has_key() const { return cells[kKeyCell].is_given; }
  /// Whether the cell has a column, and holds its values.
  bool keeps(std::size_t cell) const {
    return cells[cell].place && (cell != kNameCell || !forgets_names);
  }
  /// Of the cells that it has, each once.
  std::vector<std::string> kept_names() const;

  /// Those of its texts, for an input that has so many. One that has another number has none.
  Headings headings(std::size_t text_columns) const;

  /// The kept cells that a gate screens after the texts, such as a title.
  std::vector<std::size_t> published_cells() const;

  /// How to read reviews for the index. Their own options for the id and text come first. The
  /// first cells arrive as attributes, and the rest as kept values.
  ScanRequest request_for(const Reviews& reviews) const;
  /// Takes in a file that was read by that request. Returns what it has under another name, such as
  /// `"score" as "stars"`.
  std::vector<std::string> learn(const ChosenHeader& file);

  /// Where a job's Batch::kept come from.
  struct Origin {
    enum class Kind { kId, kText, kCell, kNothing };

    Kind kind;
    std::size_t number = 0;
  };
  /// Chooses the job's columns, and throws if one is not kept.
  std::vector<Origin> choose(ReadContext& reading, const IndexName& index) const;

  void encode(Bytes& out) const;
  static Schema read(ByteReader& in, std::uint32_t format_version);
};

}  // namespace plaudit::index
