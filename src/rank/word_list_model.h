#pragma once

#include <memory>

#include "model/opinion_model.h"
#include "rank/compiled_lexicon.h"

namespace plaudit {

/// Each hit of the lexicon is an opinion, and match/attribution.h says which mention it is of.
std::shared_ptr<const OpinionModel> word_list_model(std::shared_ptr<const CompiledLexicon> lexicon);

}  // namespace plaudit
