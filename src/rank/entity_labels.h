#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/string_table.h"
#include "input/columns.h"
#include "select/entity_table.h"

namespace plaudit {

/// Whether the input has names and ratings, and what it calls each entity. The order in which the
/// names arrive changes nothing.
class EntityLabels {
 public:
  /// What a scan must deliver.
  static std::vector<Attribute> attributes();
  static constexpr std::size_t kName = 0;
  static constexpr std::size_t kRating = 1;

  /// What any of the input's files has.
  struct Columns {
    bool has_names = false;
    bool has_stars = false;
    bool may_be_reviewers = false;

    /// For each file of a scan whose first attributes are those above.
    void add_file(const ChosenHeader& file);
  };
  Columns columns;

  void add(std::string_view id, std::string_view name);
  /// Takes only the other's names, not what it knows of the columns.
  void add_names(const EntityLabels& other) {
    other.for_each([&](std::string_view id, std::string_view name) { add(id, name); });
  }

  /// The first of its names, by bytes. Empty if it has none. A column called just "name" in which
  /// some entity has two may well hold the reviewers' names, so it gives none.
  std::string_view name_of(std::string_view id) const;

  /// Calls `visit(id, name)` with enough to make the same names again.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (std::uint32_t at = 0; at < names_.size(); ++at) visit(ids_[at], names_[at]);
    if (second_name_) visit(second_name_->first, second_name_->second);
  }

 private:
  StringTable ids_;
  std::vector<std::string> names_;
  std::optional<std::pair<std::string, std::string>> second_name_;  // Of any one id that has two.
};

/// A table of the entities' names alone, from a scan that needs no text. It says nothing.
EntityTable read_entity_names(const Reviews& reviews, const RunOptions& run);

}  // namespace plaudit
