#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "learn/examples.h"
#include "plaudit/lexicon.h"

namespace plaudit {

/// A term to be weighed.
struct Candidate {
  /// A rating column in which it may have a weight.
  struct Role {
    std::size_t rating;
    int sign;      ///< 0 keeps the weight at 0, which makes the term an exception.
    bool is_main;  ///< Its weight there is kept away from 0, whatever the examples say.
  };

  std::string term;
  std::vector<Role> roles;
};

/// Weighs distinct terms by the hits that the matcher really gives them, overlaps resolved.
/// `categories` has a name for each rating column. Entries are in LearnedLexicon's order.
std::vector<Lexicon::Entry> fit(Examples examples, std::span<const Candidate> candidates,
                                std::span<const std::string> categories);

}  // namespace plaudit
