// The reviews behind a number. They are read as the tallies read them, so there are just as many
// as `search` or `topics` counted. Tested in tests/cli/test_serve_reviews.py.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "opinion/subject.h"
#include "plaudit/opinions.h"
#include "select/calendar.h"

namespace plaudit {

struct ReviewQuery {
  struct Term {
    std::string spelling;
    std::optional<bool> is_negated;  ///< Unset for both kinds of hit.
  };

  std::string entity;  ///< Empty for all.
  bool needs_id = false;
  /// Only the reviews that mention the subject, or that hold the term of the lexicon. Their points
  /// and hits are then only those that count for it.
  std::optional<Subject> subject;
  std::optional<Term> term;
  /// By the sign of the points. To the reader, a whole review that is mixed takes neither side.
  std::optional<Side> side;
  bool only_counted = false;  ///< Leave out the reviews that rank() does.
  std::optional<std::span<const std::uint64_t>> only_rows;  ///< Ascending.
  std::vector<std::string> columns;                         ///< To give with each review.
  std::size_t offset = 0;
  std::size_t limit = 0;
};

struct ListedReview {
  /// A stretch of one of the texts, in code points.
  struct Mark {
    std::size_t column = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
    Points points;  ///< Of a hit.
  };

  std::uint64_t row = 0;
  Day day = kNoDay;
  std::string id;
  std::vector<std::string> texts;
  Headings headings;
  std::vector<std::string> cells;  ///< Of ReviewQuery::columns.
  Points points;
  std::optional<int> approval;  ///< The reader's, from 0 to 100, of the subject if there is one.
  std::vector<Mark> hits;
  std::vector<Mark> mentions;
};

struct ReviewList {
  std::uint64_t total = 0;
  std::vector<ListedReview> reviews;  ///< Newest first, and then by row.
};

/// Holds `offset + limit` reviews while it reads.
ReviewList list_reviews(const Reviews& reviews, const Scorer& scorer, const ReviewQuery& query,
                        const RunOptions& run);

}  // namespace plaudit
