#include "screen/term_finder.h"

#include <fmt/format.h>

#include "base/made_once.h"
#include "base/string_table.h"
#include "plaudit/error.h"
#include "screen/disguise_search.h"

namespace plaudit {
namespace {

// Any ending is implied, so a stem loses its `*`. Everything else is literal.
std::string substring_of(std::string_view written, const ParsedTerm& parsed) {
  const bool is_stem = parsed.term && parsed.term->any_ending;
  return fold_literal(is_stem ? written.substr(0, written.rfind('*')) : written);
}

// Even as substrings, these are mistakes: a blank, broken text, or "*scam*" meant as a pattern.
bool is_usable_substring(std::string_view folded) {
  return folded.find_first_not_of(" \t\r\n") != std::string_view::npos &&
         folded.find("\uFFFD") == std::string_view::npos && !folded.starts_with('*');
}

void find_whole_words(const TextMatcher& matcher, std::string_view text,
                      TermFinder::Scratch& scratch, HitSet& hits) {
  WordBuffer& words = scratch.words;
  words.clear();
  words.append(text);
  words.split();
  matcher.for_each_overlapping(words, scratch.matches, [&words, &hits](const Match& match) {
    hits.add(match.term, {words.span(match.first_word).begin,
                          words.span(match.first_word + match.word_count - 1).end});
  });
}

void find_substrings(const Automaton& automaton, std::string_view text,
                     TermFinder::Scratch& scratch, HitSet& hits) {
  scratch.folded.assign(text);
  for (Automaton::Search search(automaton, scratch.folded.bytes()); search.next(scratch.endings);) {
    for (const Automaton::Ending& ending : scratch.endings) {
      const auto span = [&](Automaton::Found found) {
        return scratch.folded.original({ending.end - automaton.length(found), ending.end});
      };
      const auto counts = [&](Automaton::Found found) { return !hits.is_allowed(span(found)); };
      const auto add = [&](Automaton::Found found) {
        hits.add(automaton.string(found), span(found));
      };
      // A list such as a, aa, aaa... ends here many times over. A full set needs only the longest,
      // the shortest and the terms that it has not seen.
      for (auto found = ending.longest; found != Automaton::kNone && counts(found);
           found = automaton.shorter(found)) {
        const bool is_enough = hits.is_full() && hits.has_term(automaton.string(found));
        add(found);
        if (!is_enough) continue;
        add(automaton.shortest_passing(found, counts));
        break;
      }
    }
  }
}

}  // namespace

TermFinder::TermFinder(std::span<const std::string> written, const ScreenerOptions& options,
                       std::string_view place, std::vector<Lexicon::Warning>& warnings)
    : finds_disguises_(options.disguised) {
  if (written.size() > kMaxTerms) {
    throw Error(fmt::format("{}: too many terms: the limit is {}", place, kMaxTerms));
  }
  StringTable keys;
  std::vector<Term> words;
  std::vector<std::string> substrings;
  keys.reserve(written.size());
  words.reserve(written.size());
  terms_.reserve(written.size());
  for (const std::string& term : written) {
    ParsedTerm parsed = parse_term(term);
    const std::string substring = options.inside_words ? substring_of(term, parsed) : "";
    if (options.inside_words ? !is_usable_substring(substring) : !parsed.term) {
      warnings.push_back({Lexicon::Warning::Kind::kCannotMatch, term, std::string(place),
                          std::string(parsed.term ? "it is invisible" : parsed.problem)});
      numbers_.push_back(StringTable::kAbsent);
      continue;
    }
    numbers_.push_back(keys.insert(options.inside_words ? substring : parsed.term->key()));
    if (numbers_.back() < terms_.size()) continue;
    terms_.push_back(term);
    if (options.inside_words) {
      substrings.push_back(substring);
    } else {
      words.push_back(std::move(*parsed.term));
    }
  }

  if (options.inside_words) {
    substrings_.emplace(substrings);
  } else {
    whole_words_.emplace(std::move(words));
  }
  if (options.disguised) disguised();
}

const DisguisedTerms& TermFinder::disguised() const {
  return made_once(disguised_, [&] {
    if (whole_words_) return std::make_unique<DisguisedTerms>(whole_words_->matcher().terms());
    std::vector<Term> words;
    words.reserve(terms_.size());
    for (const std::string& term : terms_) {
      words.push_back({parse_term(term).term.value_or(Term{}).words});
    }
    return std::make_unique<DisguisedTerms>(words);
  });
}

void TermFinder::find(std::string_view text, Scratch& scratch, HitSet& hits) const {
  if (whole_words_) find_whole_words(*whole_words_, text, scratch, hits);
  if (substrings_) find_substrings(*substrings_, text, scratch, hits);
  find_disguises(text, hits);
}

void TermFinder::find_disguises(std::string_view text, HitSet& hits) const {
  if (!finds_disguises_) return;
  const auto search = substrings_ ? DisguiseSearch::kInsideWords : DisguiseSearch::kWholeWords;
  find_disguised(disguised(), search, text, hits);
}

void TermFinder::find_starred(std::string_view text, HitSet& hits) const {
  if (!finds_disguises_) find_disguised(disguised(), DisguiseSearch::kWholeWords, text, hits);
}

}  // namespace plaudit
