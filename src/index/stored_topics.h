#pragma once

#include <cstdint>
#include <vector>

#include "opinion/stances.h"
#include "opinion/topics.h"
#include "plaudit/scorer.h"

// Reading opinions takes most of a search's time, so an index stores what each review says of the
// built-in topics, by the built-in lexicon. It is only ever a shortcut: for another lexicon, or a
// segment from a release that read opinions otherwise, the text is read.
namespace plaudit::index {

/// The built-in topics are numbered as in their table. Faults, such as bed bugs, are there a
/// second time after them, as unwanted.
struct StoredTopics {
  explicit StoredTopics(const Scorer& scorer);

  /// Changes with all that the stored stances depend on.
  static std::uint64_t key(const Scorer& scorer);

  std::vector<TopicTable::Row> rows;
  std::vector<std::uint32_t> unwanted;
};

/// What segments are written with. Use made_once().
struct StoredStanceRules {
  Scorer scorer{default_lexicon()};
  StoredTopics topics{scorer};
  StanceRules rules{scorer.model(), topics.rows, topics.unwanted};
  std::uint64_t key = StoredTopics::key(scorer);
};

/// A review's entry in a topic's list, as a count of Postings.
struct StoredStance {
  std::int64_t approval = 0;
  // As for Coverage, and only in the list of reviews as wholes.
  bool has_words = false;
  bool is_silent = false;

  std::uint32_t count() const {
    const auto size = static_cast<std::uint32_t>(std::abs(approval));
    return 1 + (size << 3 | (approval < 0 ? 4 : 0) | (is_silent ? 2 : 0) | (has_words ? 1 : 0));
  }
  static StoredStance of_count(std::uint32_t count) {
    const std::uint32_t bits = count - 1;
    const std::int64_t size = bits >> 3;
    return {(bits & 4) != 0 ? -size : size, (bits & 1) != 0, (bits & 2) != 0};
  }
};

}  // namespace plaudit::index
