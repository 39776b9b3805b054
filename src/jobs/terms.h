// The flags that give terms, which most jobs share.
#pragma once

#include <span>
#include <vector>

#include "jobs/options.h"
#include "jobs/table.h"
#include "plaudit/lexicon.h"
#include "plaudit/scorer.h"

namespace plaudit::jobs {

inline constexpr Flag kLexiconFlag{
    .name = "--lexicon",
    .value = "FILE",
    .help =
        "A file of terms with weights and categories, or a built-in lexicon: 'opinions', for "
        "English reviews of anything, or 'hotels'.",
    .repeatable = true};
inline constexpr Flag kAboutFlag{
    .name = "--about",
    .value = "WORDS",
    .help =
        "Count only what is said of these things, in the singular or the plural. The reader takes "
        "them in any of its languages.",
    .repeatable = true};
inline constexpr Flag kTopicsFlag{
    .name = "--topics",
    .value = "FILE",
    .help = "A file of term,topic that replaces the built-in table of words that mean the same."};

/// TERMS: --positive, --negative, --words, --lexicon, --negation and --negators.
FlagGroup term_flags();
FlagGroup term_and_about_flags();

bool has_terms(const Options& call);

/// Those of --positive, --negative and --words.
Lexicon typed_terms(const Options& call);
/// The terms as given, with no warning and no check that any is usable.
Lexicon read_lexicon(const Options& call);
/// The same with warnings.
Lexicon lexicon_of(const Options& call, const RunOptions& run);

/// Names the first few terms that were left out, and counts the rest.
void warn_of_terms(std::span<const Lexicon::Warning> warnings, const RunOptions& run);

ScorerOptions scorer_options(const Options& call);
/// The reader, unless the call gives terms.
Scorer scorer_of(const Options& call, const RunOptions& run);
/// Throws if there is no usable term.
Scorer compile(const Lexicon& lexicon, const Options& call);

/// A lexicon, as it is printed for editing.
std::vector<Column> entry_columns();
void write_entries(const std::vector<Lexicon::Entry>& entries, RowTarget& target);

}  // namespace plaudit::jobs
