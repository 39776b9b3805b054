#pragma once

#include "command.h"
#include "invocation.h"
#include "plaudit/lexicon.h"
#include "plaudit/scorer.h"

namespace plaudit::cli {

inline constexpr Flag kLexiconFlag{
    .name = "--lexicon",
    .value = "FILE",
    .help = "A file of terms with weights and categories, or the built-in lexicon 'hotels'.",
    .repeatable = true};

/// TERMS: --positive, --negative, --words, --lexicon, --negation and --negators.
FlagGroup term_flags();

/// The terms in every value of a WORDS flag.
std::vector<std::string> terms_of(const Invocation& call, const Flag& flag);

/// The terms as given, with no warning shown and no check that any is usable.
Lexicon read_lexicon(const Invocation& call);
ScorerOptions scorer_options(const Invocation& call);

/// Shows the first few warnings and counts the rest.
void show_warnings(std::span<const Lexicon::Warning> warnings, Console& console);
void show_warnings(const Lexicon& lexicon, Console& console);

/// All of the above. Throws if there is no usable term.
Scorer make_scorer(Invocation& call);

}  // namespace plaudit::cli
