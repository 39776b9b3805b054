// Word rules 1, which some indexes of format 1 were built with. Those are still added to and ranked
// by them, so this code must never give any text other words. That is why it shares so little with
// text/words.h. The tests are in tests/text/words_test.cpp and tests/cli/test_index.py.
#pragma once

#include <string_view>
#include <vector>

#include "rank/compiled_lexicon.h"
#include "text/words.h"

namespace plaudit::index::legacy {

/// Unlike split_words(), this knows no dashes, optional marks or misspellings of "n't".
std::vector<Word> first_words(std::string_view text);

/// The same lexicon, for such words.
CompiledLexicon by_first_rules(const CompiledLexicon& compiled);

}  // namespace plaudit::index::legacy
