#pragma once

#include <string_view>

#include "opinion/corpus.h"

namespace plaudit {

/// Asks the corpus three questions, or four.
Changes changes(Corpus& corpus, const Scorer& scorer, std::string_view at,
                const ChangeOptions& options, const RunOptions& run);

}  // namespace plaudit
