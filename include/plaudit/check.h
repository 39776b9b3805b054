#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plaudit/lexicon.h"
#include "plaudit/reviews.h"
#include "plaudit/run.h"

namespace plaudit {

/// Something about a term that the lexicon's author may not expect.
struct Finding {
  enum class Kind {
    kDuplicate,    ///< Given twice for one category.
    kCannotMatch,  ///< The word rules cannot match it as written.
    kNeverOccurs,
    kNeverScores,  ///< It occurs, but an overlapping term always wins.
    kCaught,       ///< One of the words that a `*` stood for.
  };

  Kind kind;
  std::string term;
  std::string detail;                 ///< A reason or, for kCaught, the folded word.
  std::optional<std::int64_t> count;  ///< Occurrences, for the kinds that come from reviews.

  friend bool operator==(const Finding&, const Finding&) = default;
};

/// Duplicates and terms that cannot match.
std::vector<Finding> check_lexicon(const Lexicon& lexicon);

/// The same, then what the reviews show: by kind, then in the lexicon's order, with each wildcard's
/// commonest words first.
std::vector<Finding> check_lexicon(const Lexicon& lexicon, const Reviews& reviews,
                                   const RunOptions& run = {});

}  // namespace plaudit
