// Stances that were counted by one table of topics serve for another, in every review that has no
// term on which the two differ. Only the other reviews need reading, and the lists of their words
// tell which those may be. Tested in tests/index/query_test.cpp.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "index/segment.h"
#include "topic/topic_table.h"

namespace plaudit::index {

struct TopicRows {
  std::span<const TopicTable::Row> rows;
  std::span<const std::uint32_t> unwanted;
};

/// A lone word hides no other term, so it counts only for its own topics.
bool is_phrase(std::string_view term);

class TableDifference {
 public:
  /// Unset if either table has a wildcard.
  static std::optional<TableDifference> of(TopicRows counted, TopicRows wanted);

  /// For each wanted topic, the counted one that stands for it, if any does.
  const std::vector<std::optional<std::uint32_t>>& stand_ins() const { return stand_ins_; }

  /// The reviews that may have a term on which the tables differ, ascending.
  std::vector<std::int32_t> doubtful_reviews(const Segment& segment) const;

 private:
  std::vector<std::optional<std::uint32_t>> stand_ins_;
  std::vector<Term> terms_;
};

}  // namespace plaudit::index
