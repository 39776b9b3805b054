#pragma once

#include <cstdint>

#include "index/draft.h"
#include "index/erasures.h"
#include "index/stored_selection.h"
#include "plaudit/reviews.h"

namespace plaudit::index {

/// Which of the reviews that are read go into an index, beside their own selection.
struct Admission {
  StoredSelection selection;
  Erasures erasures;
  bool restores_erased = false;  ///< If so, those that come are let in, and forgotten.
};

struct Intake {
  std::uint64_t unselected = 0;  ///< By the entities and dates of Admission::selection.
  std::uint64_t erased = 0;      ///< Left out or, if they were to be, restored.
  /// The name that the first file has for the column of each of the reviews' own conditions.
  std::vector<std::optional<std::string>> condition_columns;
  std::shared_ptr<const EntityTable> entities;  ///< Those of their own selection, if it has any.
};

/// Writes the reviews into new segments of the draft, and closes its inputs.
Intake take_in(Draft& draft, const Reviews& reviews, Admission& admission, const RunOptions& run);

}  // namespace plaudit::index
