#pragma once

#include <string_view>
#include <vector>

#include "lexicon/lexicon_file.h"

namespace plaudit {

/// A table with or without a header, or a list with one term on each line.
std::vector<SourcedEntry> parse_term_table(std::string_view text, std::string_view name,
                                           Weights weights);

/// LIWC's layout: numbered categories between two lines of "%", then terms with their numbers.
bool is_liwc(std::string_view text);
std::vector<SourcedEntry> parse_liwc(std::string_view text, std::string_view name);

}  // namespace plaudit
