#pragma once

#include "command.h"
#include "invocation.h"
#include "plaudit/lexicon.h"
#include "plaudit/scorer.h"

namespace plaudit::cli {

inline constexpr Flag kLexiconFlag{
    .name = "--lexicon",
    .value = "FILE",
    .help =
        "A file of terms with weights and categories, or a built-in lexicon: 'opinions', for "
        "English reviews of anything, or 'hotels'.",
    .repeatable = true};

/// TERMS: --positive, --negative, --words, --lexicon, --negation and --negators.
FlagGroup term_flags();
FlagGroup term_and_about_flags();

bool has_terms(const jobs::Options& call);

/// Those of --positive, --negative and --words.
Lexicon typed_terms(const jobs::Options& call);
/// The terms as given, with no warning shown and no check that any is usable.
Lexicon read_lexicon(const Invocation& call);
ScorerOptions scorer_options(const jobs::Options& call);

/// Shows the first few warnings and counts the rest.
void show_warnings(std::span<const Lexicon::Warning> warnings, Console& console);
void show_warnings(const Lexicon& lexicon, Console& console);

/// Throws if there is no usable term.
Scorer compile(const Lexicon& lexicon, const jobs::Options& call);

/// All of the above.
Scorer make_scorer(Invocation& call, bool defaults_to_opinions = false);

}  // namespace plaudit::cli
