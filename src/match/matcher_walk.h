// Matcher's templates: the walk through the trie, for the files that give it a WordSequence. A
// group of candidates is walked a word at a time, all together, so that no branch depends on the
// text.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "match/matcher.h"

namespace plaudit {

template <WordSequence Words>
void classify_all(const Words& words, std::span<const std::uint32_t> group, WordClass* classes) {
  if constexpr (requires { words.word_classes(group, classes); }) {
    words.word_classes(group, classes);
  } else {
    std::ranges::transform(group, classes, [&](std::uint32_t at) { return words.word_class(at); });
  }
}

template <WordSequence Words>
void Matcher::find(const Words& words, std::span<const std::uint32_t> candidates,
                   std::vector<Match>& matches) const {
  if (has_denials_) {
    find_by_rules<true>(words, candidates, matches);
  } else {
    find_by_rules<false>(words, candidates, matches);
  }
}

template <bool kDenies, WordSequence Words>
void Matcher::find_by_rules(const Words& words, std::span<const std::uint32_t> candidates,
                            std::vector<Match>& matches) const {
  DenialState denial;
  std::uint32_t first_free = 0;
  // Only the latest negator matters: whatever shields a hit from it shields it from earlier ones.
  std::uint32_t negator = 0;
  std::uint32_t negation_end = 0;
  const std::size_t size_before = matches.size();
  matches.resize(size_before + candidates.size());
  Match* next = matches.data() + size_before;
  const auto apply_rules = [&](std::uint32_t at, WordClass word, const Found& found) {
    Longest best{found.term, found.words};
    if constexpr (kDenies) {
      best = longest_with_denial(words, at, word, found, denial);
      if (best.withdraws != 0) next = std::shift_left(next - best.withdraws, next, 1);
    }
    if (best.term != kNoTerm) {
      const bool flipped = at < negation_end && (!kDenies || rules(best.term).negatable) &&
                           negation_reaches(words, negator, at);
      *next++ = {best.term, at, best.word_count, flipped, best.denied};
      first_free = at + best.word_count;
    }
    if (is_negator(word) && (best.term == kNoTerm || best.is_cue)) {
      negator = at;
      negation_end = at + kNegationReach + 1;
    }
  };
  const bool has_stems = !stem_lengths_.empty();
  for_each_group(words, candidates, [&](auto group, const WordClass* classes) {
    std::array<std::uint32_t, kGroup> nodes;
    for (std::size_t n = 0; n < group.size(); ++n) nodes[n] = classes[n].word;
    if (!has_stems) follow_phrases(words, group, nodes.data());
    for (std::size_t n = 0; n < group.size(); ++n) {
      const std::uint32_t at = group[n];
      const WordClass word = classes[n];
      const bool is_free = at >= first_free;
      if (has_stems && ((word.stem != 0) | ((word.word != 0) & nodes_[word.word].goes_on))) {
        if (is_free) apply_rules(at, word, found_with_stems(words, at, word));
        continue;
      }
      const Found& found = on_path_[nodes[n]];
      const bool is_reached = (at < negation_end) | (kDenies && denial.scope.may_reach(at));
      const bool needs_rules = is_negator(word) | (kDenies && found.cue != Cue::kNone) |
                               (is_reached & (found.words_if_denied != 0));
      if (is_free & needs_rules) {
        apply_rules(at, word, found);
        continue;
      }
      const std::uint32_t word_count = found.words * is_free;
      *next = {found.term, at, found.words, false};
      next += word_count != 0 ? 1 : 0;
      first_free = std::max(first_free, at + word_count);
    }
  });
  matches.resize(next - matches.data());
}

template <WordSequence Words>
void Matcher::follow_phrases(const Words& words, std::span<const std::uint32_t> group,
                             std::uint32_t* nodes) const {
  std::array<std::uint32_t, kGroup> walkers;  // Places in the group.
  std::array<std::uint32_t, kGroup> next_words;
  std::array<WordClass, kGroup> classes;
  std::size_t count = 0;
  for (std::uint32_t n = 0; n < group.size(); ++n) {
    std::size_t goes_on = nodes_[nodes[n]].goes_on;
    if constexpr (requires { words.may_start_phrase(n); }) {
      goes_on &= std::size_t{words.may_start_phrase(group[n])};
    }
    walkers[count] = n;
    next_words[count] = group[n] + 1;
    count += goes_on;
  }
  while (count > 0) {
    count -= next_words[count - 1] == words.size() ? 1 : 0;
    classify_all(words, {next_words.data(), count}, classes.data());
    for (std::size_t n = 0, before = std::exchange(count, 0); n < before; ++n) {
      const std::uint32_t walker = walkers[n];
      const std::uint32_t at = next_words[n];
      const std::uint32_t child =
          word_edges_.find(nodes[walker], classes[n].word) * !words.starts_clause(at);
      nodes[walker] = std::max(nodes[walker], child);  // A child comes after its parent.
      walkers[count] = walker;
      next_words[count] = at + 1;
      count += nodes_[child].goes_on ? 1 : 0;
    }
  }
}

inline void Matcher::improve(Found& found, std::uint32_t pattern, std::uint32_t word_count) const {
  const Traits& traits = traits_[pattern];
  if (traits.cue != Cue::kNone) {
    found.cue = traits.cue;
    found.cue_words = word_count;
  }
  if (pattern >= term_count_) return;
  found.term_if_denied = pattern;
  found.words_if_denied = word_count;
  if (traits.rules.only_denied) return;
  found.term = pattern;
  found.words = word_count;
}

template <WordSequence Words>
Matcher::Found Matcher::found_with_stems(const Words& words, std::uint32_t first,
                                         WordClass word) const {
  Found found;
  for_each_term_at(words, first, word, [&](std::uint32_t pattern, std::uint32_t word_count) {
    improve(found, pattern, word_count);
  });
  return found;
}

template <WordSequence Words>
Matcher::Longest Matcher::longest_with_denial(const Words& words, std::uint32_t first,
                                              WordClass word, const Found& found,
                                              DenialState& state) const {
  const auto kind_of = [&](std::uint32_t at) {
    return nodes_[at == first ? word.word : words.word_class(at).word].in_scope;
  };
  const bool in_scope = state.scope.reaches(words, kind_of, first);
  const bool is_denied = in_scope && state.scope.denies();
  Longest best{is_denied ? found.term_if_denied : found.term,
               is_denied ? found.words_if_denied : found.words};
  const Cue cue = found.cue;
  const std::uint32_t cue_words = found.cue_words;

  const TermRules hit = best.term == kNoTerm ? TermRules{} : rules(best.term);
  // A user's term leaves a cue alone, but "no complaints" takes its "no" with it.
  const bool holds_cue = cue_words >= best.word_count;
  const bool opens =
      cue != Cue::kNone && !state.scope.is_in_cue(first) && (holds_cue || !hit.deniable);
  if (holds_cue && !hit.negatable) {
    best.is_cue = opens && cue_words == best.word_count && !hit.only_denied;
    if (!best.is_cue) best.term = kNoTerm;  // The "no" of "no doubt".
  } else if (in_scope && hit.deniable && !opens) {
    best.denied = state.scope.denies(hit.is_complaint);
    best.withdraws = std::exchange(state.giving_way, 0);
    if (hit.gives_way) {
      state.scope.lend(first + best.word_count);
    } else {
      state.scope.spend(first + best.word_count);
    }
  }
  if (opens) state.scope.open(cue, first, first + cue_words, is_denied);
  if (opens || best.denied) {
    state.giving_way = best.is_cue || (best.denied && hit.gives_way) ? 1 : 0;
  } else if (best.term != kNoTerm && state.giving_way != 0) {
    ++state.giving_way;
  }
  return best;
}

template <WordSequence Words>
void Matcher::find_overlapping(const Words& words, std::span<const std::uint32_t> candidates,
                               std::vector<Match>& matches) const {
  for_each_group(words, candidates, [&](auto group, const WordClass* classes) {
    for (std::size_t n = 0; n < group.size(); ++n) {
      for_each_term_at(words, group[n], classes[n], [&](std::uint32_t term, std::uint32_t count) {
        if (term >= term_count_) return;
        matches.push_back({term, group[n], static_cast<std::uint16_t>(count), false});
      });
    }
  });
}

// Short loops without branches let the processor work on several words at once, and make the
// filter's false positives cheap.
template <WordSequence Words, class Visit>
void Matcher::for_each_group(const Words& words, std::span<const std::uint32_t> candidates,
                             Visit&& visit) {
  std::array<WordClass, kGroup> classes;
  for (std::size_t first = 0; first < candidates.size(); first += kGroup) {
    const auto group = candidates.subspan(first, std::min(kGroup, candidates.size() - first));
    classify_all(words, group, classes.data());
    visit(group, classes.data());
  }
}

template <WordSequence Words, class Visit>
void Matcher::for_each_term_at(const Words& words, std::uint32_t first, WordClass word,
                               Visit&& visit) const {
  if (word.stem != 0) for_each_stem_term(0, word.stem, 1, visit);
  std::uint32_t node = word.word;
  for (std::uint32_t count = 1; node != 0; ++count) {
    if (nodes_[node].term != kNoTerm) visit(nodes_[node].term, count);
    const std::uint32_t next = first + count;
    if (!nodes_[node].goes_on || next == words.size() || words.starts_clause(next)) return;
    word = words.word_class(next);
    if (word.stem != 0) for_each_stem_term(node, word.stem, count + 1, visit);
    node = word_edges_.find(node, word.word);
  }
}

template <class Visit>
void Matcher::for_each_stem_term(std::uint32_t node, std::uint32_t stem, std::uint32_t word_count,
                                 Visit& visit) const {
  for (const std::uint32_t prefix : stem_prefixes_[stem]) {
    const std::uint32_t end = stem_edges_.find(node, prefix);
    if (end != 0) visit(nodes_[end].term, word_count);
  }
}

template <WordSequence Words>
bool Matcher::negation_reaches(const Words& words, std::uint32_t negator, std::uint32_t hit) const {
  bool may_be_idiom = false;
  for (std::uint32_t at = negator + 1; at < hit; ++at) {
    if (stops_negation(words, at)) return false;
    const Node& node = nodes_[words.word_class(at).word];
    if (node.ends_negation) return false;
    may_be_idiom |= node.is_second_in_idiom && at == negator + 1;
  }
  if (stops_negation(words, hit)) return false;
  if (!may_be_idiom) return true;
  const std::uint32_t first = words.word_class(negator).word;
  return std::ranges::none_of(idioms_, [&](const std::vector<std::uint32_t>& idiom) {
    std::uint32_t at = negator;
    return idiom[0] == first && idiom.size() <= hit - negator &&
           std::ranges::all_of(std::span(idiom).subspan(1), [&](std::uint32_t word) {
             return words.word_class(++at).word == word;
           });
  });
}

}  // namespace plaudit
