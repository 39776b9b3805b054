// A derived column is worked out from each batch before the selection is applied, so conditions,
// groups and kept columns see it like any other. A column of that name in the file itself comes
// first. So the reader is asked for each as an optional attribute, and this stage fills in those
// that it did not find. Tested in tests/select/derived_test.cpp.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/columns.h"
#include "select/entity_table.h"
#include "select/unpicked_batch.h"

namespace plaudit {

struct DerivedColumn {
  /// What it goes by. An index unpacks no more than that.
  enum class Basis { kIds, kFindings, kText };

  std::string name;
  Basis basis = Basis::kText;  ///< kFindings is as ScanRequest::needs_findings.
  /// Appends a cell for each review. They must last as long as the batch. Threads call it at once.
  std::function<void(const Batch&, std::vector<std::string_view>& cells)> derive;
};

inline constexpr std::string_view kEntityColumn = "entity";

/// Those that all reviews have. The list must not change while a scan runs.
std::vector<DerivedColumn>& derived_columns();

/// The column that `word` names in the table of entities, which may be null, or else in that list.
std::optional<DerivedColumn> derived_column(std::string_view word, const EntityTable* entities);

/// Which of a scan's columns may have to be derived.
class Derivation {
 public:
  Derivation() = default;
  /// Makes such attributes optional. Such a kept column becomes one too, in front of the last
  /// `attributes_at_end`. The table must outlive this.
  Derivation(std::vector<Attribute>& attributes, std::size_t attributes_at_end,
             std::vector<std::string>& kept, const EntityTable* entities);

  bool is_empty() const { return columns_.empty(); }
  /// For an index that has said which attributes it has: asks it for what the others go by.
  /// Returns whether that is more than it was asked for.
  bool ask_for_more(ReadContext& reading) const;
  /// The header of a file as if it had all the kept columns that were asked for.
  ChosenHeader completed(ChosenHeader header) const;

 private:
  friend class ColumnDeriver;

  std::vector<DerivedColumn> columns_;
  std::vector<std::optional<std::size_t>> column_of_attribute_;
  std::vector<std::optional<std::size_t>> attribute_of_kept_;  // For each that was asked for.
};

/// Adds the columns, for one thread.
class ColumnDeriver {
 public:
  explicit ColumnDeriver(const Derivation& plan) : plan_(plan) {}

  /// Makes `rows` what a file with those columns would give. That lasts until the next call.
  void add_columns(UnpickedBatch& rows);

 private:
  const Derivation& plan_;
  std::vector<std::vector<std::string_view>> cells_;  // For each of the plan's columns.
  Batch batch_;
};

}  // namespace plaudit
