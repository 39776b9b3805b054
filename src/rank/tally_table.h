#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/heartbeat.h"
#include "base/string_table.h"
#include "rank/entity_labels.h"
#include "rank/tally_row.h"

namespace plaudit {

/// A tally row for each entity, or for each key of any other kind.
class TallyTable {
 public:
  /// `extra_cells` follow the categories in each row, and are summed like the rest.
  explicit TallyTable(std::vector<std::string> categories, std::size_t extra_cells = 0)
      : categories_(std::move(categories)), rows_(categories_.size(), extra_cells) {}

  const std::vector<std::string>& categories() const { return categories_; }
  /// Of a flat row.
  std::size_t width() const { return rows_.flat_width(); }
  const StringTable& ids() const { return ids_; }
  TallyRows& rows() { return rows_; }
  const TallyRows& rows() const { return rows_; }

  /// Only the reader fills these.
  EntityLabels& labels() { return labels_; }
  const EntityLabels& labels() const { return labels_; }

  /// The entity's number. A new one starts with a row of zeros.
  std::uint32_t insert(const StringTable::Key& id) {
    const std::uint32_t entity = ids_.insert(id);
    if (entity == rows_.size()) rows_.grow_to(entity + std::size_t{1});
    return entity;
  }

  /// As StringTable::insert_all().
  void insert_all(std::span<const std::string_view> ids, std::span<std::uint32_t> entities) {
    ids_.insert_all(ids, entities);
    rows_.grow_to(ids_.size());
  }

  /// Valid until the next insert(). For its categories, ask rows().
  std::int64_t* row(std::uint32_t entity) { return rows_.row(entity); }
  const std::int64_t* row(std::uint32_t entity) const { return rows_.row(entity); }

  /// Adds a flat row to that of `key`.
  void add(std::string_view key, const std::int64_t* flat) {
    rows_.add_flat(insert(StringTable::Key(key)), flat);
  }
  /// Adds an entity of a table of the same shape.
  void add(std::string_view key, const TallyTable& other, std::uint32_t entity) {
    rows_.add(insert(StringTable::Key(key)), other.rows_, entity);
  }
  /// Adds row `first + n` of `rows`, which have the same shape, to that of `keys[n]`, for each n.
  void add_all(std::span<const std::string_view> keys, const TallyRows& rows,
               std::size_t first = 0);

  /// Adds the tallies of a table of the same shape, but not its labels.
  void merge(TallyTable other, const Heartbeat& heartbeat = {});

 private:
  std::vector<std::string> categories_;
  StringTable ids_;
  TallyRows rows_;
  EntityLabels labels_;
};

}  // namespace plaudit
