#pragma once

#include <string_view>

#include "screen/disguised_terms.h"
#include "screen/hit_set.h"

namespace plaudit {

enum class DisguiseSearch {
  kWholeWords,
  kWholeWordsUnfiltered,  ///< The plain twin of kWholeWords: it skips no ordinary word.
  kInsideWords,
};

/// Adds the disguised hits in `text`, and most undisguised ones. Each character costs bounded time,
/// whatever the terms, and nothing is allocated. docs/screening.md gives the rules.
void find_disguised(const DisguisedTerms& terms, DisguiseSearch search, std::string_view text,
                    HitSet& hits);

}  // namespace plaudit
