#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "plaudit/lexicon.h"
#include "plaudit/reviews.h"
#include "plaudit/run.h"

namespace plaudit {

struct LearnOptions {
  /// Numbers, higher for better. Of two or more columns, each becomes a category. An empty name
  /// stands for a well-known one.
  std::vector<std::string> rating_columns;
  /// A table with a row for each entity, in any format that reviews can have. It holds the rating
  /// and group columns; without it, the reviews do.
  std::string ratings_path;
  InputOptions ratings_input;  ///< How to read that table. Its text columns are ignored.
  /// If set, ratings are compared only within a group, such as a city.
  std::string group_column;
  /// The terms to weigh, which keep their signs and categories. If unset, terms are discovered.
  std::optional<Lexicon> start;
  std::size_t max_terms = 2000;       ///< The most to discover.
  std::vector<std::string> excluded;  ///< No term will hold one of these.
};

/// How well a lexicon that was learned from four fifths of the entities ranks the other fifth.
struct Agreement {
  std::size_t compared = 0;     ///< Entities or, if there were too few, single reviews.
  bool by_review = false;       ///< Which of the two.
  std::size_t min_reviews = 1;  ///< Held-out entities with fewer were not compared.
  /// Spearman's correlation, within groups, of points per review with the mean of the ratings.
  double overall = 0;
  std::vector<double> categories;  ///< The same for each rating column, if there are several.
};

struct LearnedLexicon {
  /// Learned from all the entities. By category, then from the highest weight to the lowest; but
  /// in the order of LearnOptions::start if that has "[not]" entries.
  std::vector<Lexicon::Entry> entries;
  std::optional<Agreement> agreement;  ///< Unset if what was held out allows no comparison.
};

/// Fits weights by regularised least squares, so that points per review follow the ratings. The
/// reviews are read once. Of a large input, a sample of at most 192 MB is used, with a note.
LearnedLexicon learn_lexicon(const Reviews& reviews, const LearnOptions& options,
                             const RunOptions& run = {});

}  // namespace plaudit
