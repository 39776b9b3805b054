#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "index/manifest.h"
#include "select/filter.h"

namespace plaudit::index {

/// The selection that a build was given, to which every add keeps.
class StoredSelection {
 public:
  /// An empty one if the index has none. `path` is its manifest's.
  static StoredSelection of(const Manifest& manifest, const std::string& path);
  void store_in(Manifest& manifest) const;

  /// Adds all that `filter` asks for. `columns` has the first file's name for the column of each of
  /// its conditions, and is unset where `entities` supplied that.
  void narrow(const Filter& filter, std::span<const std::optional<std::string>> columns,
              const EntityTable* entities);

  const std::vector<std::string>& where() const { return where_; }
  const std::optional<DayRange>& days() const { return days_; }
  bool has_entity(std::string_view id) const;

  /// Such as `--where stars<3 --since 2020-01-01`. Empty if it keeps every review.
  std::string as_options() const;

 private:
  std::vector<std::string> where_;
  std::optional<DayRange> days_;
  /// Hashes of the ids, so that an entity can be erased without a trace. Unset for all.
  std::optional<std::vector<std::uint64_t>> entities_;
  std::uint64_t salt_ = 0;
};

/// The days that are in both. Unset stands for any.
std::optional<DayRange> overlap(const std::optional<DayRange>& one,
                                const std::optional<DayRange>& other);

}  // namespace plaudit::index
