#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/string_table.h"
#include "rank/tally_row.h"

namespace plaudit {

/// A tally row for each entity.
class TallyTable {
 public:
  explicit TallyTable(std::vector<std::string> categories)
      : categories_(std::move(categories)), width_(kFirstCategory + categories_.size()) {}

  const std::vector<std::string>& categories() const { return categories_; }
  std::size_t width() const { return width_; }
  const StringTable& ids() const { return ids_; }

  /// The entity's number. A new one starts with a row of zeros.
  std::uint32_t insert(const StringTable::Key& id) {
    const std::uint32_t entity = ids_.insert(id);
    if (entity * width_ == cells_.size()) cells_.resize(cells_.size() + width_);
    return entity;
  }

  /// Valid until the next insert().
  std::int64_t* row(std::uint32_t entity) { return &cells_[entity * width_]; }
  const std::int64_t* row(std::uint32_t entity) const { return &cells_[entity * width_]; }

  void merge(const TallyTable& other);

 private:
  std::vector<std::string> categories_;
  std::size_t width_;
  StringTable ids_;
  std::vector<std::int64_t> cells_;
};

}  // namespace plaudit
