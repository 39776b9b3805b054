#pragma once

#include "opinion/corpus.h"
#include "opinion/subject.h"

namespace plaudit {

/// Asks the corpus one question, and a second for the quotations.
SearchResult search(Corpus& corpus, const Scorer& scorer, std::string_view wishes,
                    const SearchOptions& options, const RunOptions& run);

/// The wish at this place, from 0, as search() counts it. Asks the corpus one question.
Subject subject_of_wish(Corpus& corpus, const Scorer& scorer, std::string_view wishes,
                        std::size_t place, const std::string& topics_path, const RunOptions& run);

}  // namespace plaudit
