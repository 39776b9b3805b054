#pragma once

#include <span>
#include <string>
#include <vector>

#include "opinion/sample.h"
#include "topic/phrasebook.h"

namespace plaudit {

/// The nouns that these texts judge and that the language's phrasebook lacks, commonest first. A
/// language with no articles has none, since nothing else tells its nouns surely enough.
std::vector<std::string> find_foreign_things(const TextSample& texts, LanguageNumber language,
                                             const Heartbeat& heartbeat);

}  // namespace plaudit
