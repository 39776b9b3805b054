#pragma once

#include <cstdint>
#include <vector>

#include "opinion/stances.h"
#include "rank/reader_model.h"

// An index lists what each review says of the shared topics, by the reader, so that a search for
// them reads no text. It is only ever a shortcut: for a word list, or a segment from a release that
// read opinions otherwise, the text is read.
namespace plaudit::index {

class Segment;

/// The topics are numbered as in shared_wish_topics(). Faults, such as bed bugs, are there a second
/// time after them, as unwanted. The built-in problems and requests come last. Use made_once().
struct StoredTopics {
  StoredTopics();

  /// Changes with all that the stored stances depend on.
  static std::uint64_t key();
  /// The stored topic of a built-in problem. It does not build the table of topics.
  static std::uint32_t topic_of_problem(std::uint32_t problem);

  std::vector<TopicTable::Row> rows;
  std::vector<std::uint32_t> unwanted;
  ProblemTopics problems;
};

/// What segments are written with. Use made_once().
struct StoredStanceRules {
  StoredTopics topics;
  StanceRules rules{*reader_model(), topics.rows, topics.unwanted, topics.problems};
};

/// Whether this release would store the same findings and stances for it.
bool is_up_to_date(const Segment& segment);

/// A review's entry in a topic's list, as a count of Postings.
struct StoredStance {
  std::int64_t approval = 0;

  std::uint32_t count() const {
    return 1 + (static_cast<std::uint32_t>(std::abs(approval)) << 1 | (approval < 0 ? 1 : 0));
  }
  static StoredStance of_count(std::uint32_t count) {
    const std::int64_t size = (count - 1) >> 1;
    return {(count - 1) % 2 != 0 ? -size : size};
  }
};

}  // namespace plaudit::index
