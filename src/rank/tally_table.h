#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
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

  void reserve(std::size_t count) { ids_.reserve(count); }

  /// The entity's number. A new one starts with a row of zeros.
  std::uint32_t insert(const StringTable::Key& id) {
    const std::uint32_t entity = ids_.insert(id);
    if (entity == rows_.size()) rows_.grow_to(entity + std::size_t{1});
    return entity;
  }

  /// Inserts `id_of(n)` for each n below `count`, and calls `visit(n, entity)`.
  template <class IdOf, class Visit>
  void for_each_number(std::size_t count, IdOf&& id_of, Visit&& visit) {
    look_up_ahead(count, id_of, visit, [&](const StringTable::Key& id) { return insert(id); });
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

  void merge(const TallyTable& other, const Heartbeat& heartbeat = {});

 private:
  /// Fetches slots and rows well before it needs them, so that with millions of entities the cache
  /// misses overlap.
  template <class IdOf, class Visit, class NumberOf>
  void look_up_ahead(std::size_t count, IdOf& id_of, Visit& visit, NumberOf number_of) {
    constexpr std::size_t kAhead = 16;
    std::array<StringTable::Key, kAhead> keys;
    std::array<std::uint32_t, kAhead> entities{};
    for (std::size_t n = 0; n < count + 2 * kAhead; ++n) {
      const std::size_t turn = n % kAhead;
      if (n >= 2 * kAhead) visit(n - 2 * kAhead, entities[turn]);
      if (n >= kAhead && n < count + kAhead) {
        entities[turn] = number_of(keys[turn]);
        __builtin_prefetch(row(entities[turn] == StringTable::kAbsent ? 0 : entities[turn]));
      }
      if (n < count) ids_.prefetch(*std::construct_at(&keys[turn], id_of(n)));
    }
  }

  /// Adds the entities that are in both tables, on all threads. Returns the others.
  std::vector<std::uint32_t> add_shared_entities(const TallyTable& other,
                                                 const Heartbeat& heartbeat);

  std::vector<std::string> categories_;
  StringTable ids_;
  TallyRows rows_;
  EntityLabels labels_;
};

}  // namespace plaudit
