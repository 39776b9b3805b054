#pragma once

#include <vector>

#include "display/text_output.h"
#include "plaudit/opinions.h"
#include "plaudit/problems.h"
#include "select/entity_table.h"

// For people to read, in 80 columns or in what a wider terminal has. `entities` may be null.
namespace plaudit::display {

inline std::string plain_text(const Quotation& quotation) {
  return quotation.before + quotation.hit + quotation.after;
}

void write_topics_text(const std::vector<Topic>& topics, TextOutput& output);
void write_search_text(const SearchResult& result, const EntityTable* entities, TextOutput& output);
void write_problems_text(const std::vector<Problem>& problems, bool are_requests,
                         TextOutput& output);
void write_changes_text(const Changes& changes, const EntityTable* entities, TextOutput& output);

}  // namespace plaudit::display
