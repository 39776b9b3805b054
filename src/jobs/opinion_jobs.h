#pragma once

#include <string>
#include <vector>

#include "jobs/options.h"
#include "jobs/table.h"
#include "opinion/survey.h"
#include "plaudit/opinions.h"

namespace plaudit::jobs {

inline constexpr Flag kAboutFlag{
    .name = "--about",
    .value = "WORDS",
    .help =
        "Count only the points that are said of these things, in the singular or the plural. With "
        "no other terms, the lexicon is 'opinions'.",
    .repeatable = true};
inline constexpr Flag kTopicsFlag{
    .name = "--topics",
    .value = "FILE",
    .help = "A file of term,topic that replaces the built-in table of words that mean the same."};

/// The scorer, kept to what kAboutFlag names.
Scorer with_about(const Options& call, const Scorer& scorer);

FlagGroup topics_flags();
TopicOptions topic_options(const Options& call);
void write_topics(const std::vector<Topic>& topics, RowTarget& target);

FlagGroup search_flags();
/// Throws if there are none.
std::string wishes_of(const Options& call);
SearchOptions search_options(const Options& call, bool quotations);
/// `evidence` gives the cell of the last column, `wishes`, in the form that suits the front end.
void write_search(const SearchResult& result, std::shared_ptr<const EntityTable> entities,
                  Column::Type evidence_type,
                  const std::function<Cell(const FoundEntity&)>& evidence, RowTarget& target);
/// What `wishes` holds for each wish. `text` holds the quotation that the cells refer to.
std::vector<Column> evidence_columns();
std::vector<Cell> evidence_cells(const std::string& wish, const WishEvidence& evidence,
                                 std::string& text);

FlagGroup changes_flags();
std::vector<Change> find_changes(const Options& call, const Scorer& scorer, const Reviews& reviews,
                                 const RunOptions& run);
void write_changes(const std::vector<Change>& found, std::shared_ptr<const EntityTable> entities,
                   RowTarget& target);

}  // namespace plaudit::jobs
