// Stances that were counted by one table of topics serve for another, in every review that has no
// term on which the two differ. Only the other reviews need reading, and the lists of their words
// tell which those may be. Tested in tests/index/query_test.cpp.
#pragma once

#include <algorithm>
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

/// Tells which terms can take a match from others. One that cannot counts only for its own topics,
/// so a table can gain or lose it with no change to the rest.
class Rivals {
 public:
  void add(const TopicTable::Row& row);
  /// Whether it is more than one plain word, or a row with another language or a stem has it too.
  bool may_hide_any(const TopicTable::Row& row) const;

 private:
  static constexpr LanguageNumber kSeveral = kLanguageCount + 1;

  StringTable terms_;
  std::vector<LanguageNumber> languages_;  // By term.
};

/// Mentions are found by other rules in a table that has no row of one language.
bool has_languages(std::span<const TopicTable::Row> rows);

class TableDifference {
 public:
  /// Unset if no review is sure to have the same mentions by both.
  static std::optional<TableDifference> of(TopicRows counted, TopicRows wanted);

  /// For each wanted topic, the counted one that stands for it, if any does.
  const std::vector<std::optional<std::uint32_t>>& stand_ins() const { return stand_ins_; }

  /// Casts doubt on the reviews that have all the words of one of these, too.
  void doubt(std::vector<Term> terms) { std::ranges::move(terms, std::back_inserter(terms_)); }

  /// The reviews that may have a term on which the tables differ, ascending.
  std::vector<std::int32_t> doubtful_reviews(const Segment& segment) const;

 private:
  std::vector<std::optional<std::uint32_t>> stand_ins_;
  std::vector<Term> terms_;
};

}  // namespace plaudit::index
