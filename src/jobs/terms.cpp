#include "jobs/terms.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/messages.h"

namespace plaudit::jobs {
namespace {

constexpr Flag kPositive{
    .name = "--positive",
    .value = "WORDS",
    .help =
        "Terms worth 3 points. Spaces or commas separate them, a phrase goes in double quotes, "
        "and a final * stands for any ending.",
    .repeatable = true};
constexpr Flag kNegative{
    .name = "--negative", .value = "WORDS", .help = "Terms worth -1 point.", .repeatable = true};
constexpr Flag kWords{
    .name = "--words", .value = "WORDS", .help = "Terms worth 1 point.", .repeatable = true};
constexpr Flag kNegation{
    .name = "--negation",
    .help =
        "Change the sign of a hit up to three words after not, no, never, nothing, a word in n't "
        "or another English negator. The built-in lexicons have their own rules, and ignore it."};
constexpr Flag kNegators{.name = "--negators",
                         .value = "WORDS",
                         .help = "Turn on --negation, with these words instead.",
                         .repeatable = true};

}  // namespace

FlagGroup term_flags() {
  return {"Terms, in place of the reader",
          {&kPositive, &kNegative, &kWords, &kLexiconFlag, &kNegation, &kNegators}};
}

FlagGroup term_and_about_flags() {
  FlagGroup group = term_flags();
  group.flags.push_back(&kAboutFlag);
  return group;
}

Lexicon typed_terms(const Options& call) {
  Lexicon lexicon;
  // However often a flag is given it is one source, so a word repeated there counts once.
  const auto add_words = [&](const Flag& flag, Points weight) {
    std::vector<Lexicon::Entry> entries;
    for (std::string& term : call.terms(flag)) entries.push_back({std::move(term), weight, ""});
    lexicon.add(entries, flag.name);
  };
  add_words(kPositive, Lexicon::kPositive);
  add_words(kNegative, Lexicon::kNegative);
  add_words(kWords, Lexicon::kMention);
  return lexicon;
}

Lexicon read_lexicon(const Options& call) {
  Lexicon lexicon = typed_terms(call);
  for (const std::string& path : call.texts(kLexiconFlag)) lexicon.add_file(path);
  return lexicon;
}

ScorerOptions scorer_options(const Options& call) {
  if (call.has(kNegators)) return {.negation = true, .negators = call.terms(kNegators)};
  return {.negation = call.has(kNegation)};
}

void warn_of_terms(std::span<const Lexicon::Warning> warnings, const RunOptions& run) {
  constexpr std::size_t kMostShown = 5;
  const std::size_t shown = warnings.size() <= kMostShown ? warnings.size() : kMostShown - 2;
  for (const Lexicon::Warning& warning : warnings.first(shown)) {
    note(run, NoteCode::kSkippedTerm,
         fmt::format("{}: skipped \"{}\": {}", warning.place, warning.term, warning.reason));
  }
  const auto rest = warnings.subspan(shown);
  if (rest.empty()) return;
  const auto repeats =
      std::ranges::count(rest, Lexicon::Warning::Kind::kRepeated, &Lexicon::Warning::kind);
  note(
      run, NoteCode::kSkippedTerm,
      fmt::format(
          "skipped {} more terms ({} unmatchable, {} repeated); 'plaudit lexicon check' lists them",
          rest.size(), std::ssize(rest) - repeats, repeats));
}

bool has_terms(const Options& call) {
  return call.has(kPositive) || call.has(kNegative) || call.has(kWords) || call.has(kLexiconFlag);
}

Scorer compile(const Lexicon& lexicon, const Options& call) {
  if (!lexicon.entries().empty()) return Scorer(lexicon, scorer_options(call));
  if (!lexicon.warnings().empty()) throw option_error("none of the terms can match a word");
  throw option_error(fmt::format("no terms to look for: give {}, {}, {} or {}, as in {}",
                                 kPositive.option(), kNegative.option(), kWords.option(),
                                 kLexiconFlag.option(), kLexiconFlag.option("opinions")));
}

Lexicon lexicon_of(const Options& call, const RunOptions& run) {
  Lexicon lexicon = read_lexicon(call);
  warn_of_terms(lexicon.warnings(), run);
  return lexicon;
}

Scorer scorer_of(const Options& call, const RunOptions& run) {
  if (has_terms(call)) return compile(lexicon_of(call, run), call);
  return Scorer::reader();
}

std::vector<Column> entry_columns() {
  return {{"term"}, {"weight", Column::Type::kPoints}, {"category"}};
}

void write_entries(const std::vector<Lexicon::Entry>& entries, RowTarget& target) {
  Table table(target, entry_columns());
  for (const auto& [term, weight, category] : entries) table.write({term, weight, category});
}

}  // namespace plaudit::jobs
