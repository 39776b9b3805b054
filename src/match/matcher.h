// Terms are a trie over words, walked from each candidate word. The longest match there wins, and
// its words start no other: with "bed" and "bed bugs", the text "no bed bugs" has one hit. A group
// of candidates is walked a word at a time, all together, so that no branch depends on the text.
//
// Two kinds of negation mark a hit. A negator *negates* the user's own terms for three words. A cue
// *denies* the terms that have a "[not]" row, by the rules of match/denial.h; cues are patterns in
// the same trie. tests/match/matcher_test.cpp compares all this with the naive rules.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/string_table.h"
#include "match/denial.h"
#include "match/edge_table.h"
#include "match/match.h"
#include "match/term.h"
#include "text/word_buffer.h"

namespace plaudit {

/// All that a Matcher needs to know about a word. Zero means nothing.
struct WordClass {
  std::uint32_t word;
  std::uint32_t stem;  ///< The longest stem that the word starts with.
};

/// Words in any form, such as folded text or an index's word numbers. If looking them up is slow, a
/// sequence can also offer `word_classes(positions, classes)`, for a group at a time, and
/// `may_start_phrase(position)`, to spare the look-up of the next word.
template <class Words>
concept WordSequence = requires(const Words& words, std::uint32_t position) {
  { words.size() } -> std::convertible_to<std::uint32_t>;
  { words.word_class(position) } -> std::same_as<WordClass>;
  { words.starts_clause(position) } -> std::same_as<bool>;
  { words.follows_dash(position) } -> std::same_as<bool>;
};

template <WordSequence Words>
void classify_all(const Words& words, std::span<const std::uint32_t> group, WordClass* classes) {
  if constexpr (requires { words.word_classes(group, classes); }) {
    words.word_classes(group, classes);
  } else {
    std::ranges::transform(group, classes, [&](std::uint32_t at) { return words.word_class(at); });
  }
}

/// Terms compiled into a trie over words. Every command matches through this class. Immutable.
///
/// Matching visits only `candidates`: ascending positions that must include each negator and each
/// word where one of patterns() matches. Extra ones cost only time.
class Matcher {
 public:
  static constexpr std::uint32_t kNoTerm = ~std::uint32_t{0};
  /// In a list of negators, any word that ends in it.
  static constexpr std::string_view kAnyContraction = "n't";
  /// How many words after it a negator can affect.
  static constexpr std::uint32_t kNegationReach = 3;

  /// Candidates are looked up in groups of this many.
  static constexpr std::size_t kGroup = 128;

  /// The terms are distinct. The negators are folded words; with none, negation is off.
  explicit Matcher(std::vector<Term> terms, std::vector<std::string> negators = {},
                   WordRules word_rules = WordRules::kLatest);

  std::span<const Term> terms() const { return patterns().first(term_count_); }
  /// The terms, then the cues of English negation if is_english().
  std::span<const Term> patterns() const { return patterns_; }
  const TermRules& rules(std::uint32_t term) const { return traits_[term].rules; }
  /// Whether some term is deniable.
  bool is_english() const { return is_english_; }
  const std::vector<std::string>& negators() const { return negators_; }

  WordClass classify(std::string_view folded) const {
    return with_word(words_.find(folded) + 1, folded);
  }
  /// The same for a word of a WordBuffer.
  WordClass classify_padded(std::string_view folded) const {
    return with_word(words_.find(StringTable::Key::padded(folded)) + 1, folded);
  }
  /// The same for several, with their cache misses overlapped.
  void classify_group(const WordBuffer& words, std::span<const std::uint32_t> positions,
                      WordClass* classes) const;

  /// Whether a word of this class has to be among the candidates.
  bool is_candidate(WordClass word) const;
  bool is_negator(WordClass word) const { return nodes_[word.word].is_negator; }
  /// Whether the word is a cue by itself, and whether it is the first word of any.
  bool is_cue(WordClass word) const {
    const std::uint32_t term = nodes_[word.word].term;
    return term != kNoTerm && traits_[term].cue != Cue::kNone;
  }
  bool starts_cue(WordClass word) const { return nodes_[word.word].starts_cue; }

  /// Appends the matches that score: leftmost first, then most words, then an exact ending, then
  /// the longest stem. None overlap.
  template <WordSequence Words>
  void find(const Words& words, std::span<const std::uint32_t> candidates,
            std::vector<Match>& matches) const;

  /// Whether each term is one exact word, and nothing is negated.
  bool has_only_words() const { return has_only_words_; }
  /// find() for such terms, with no trie, in the words at candidate(0) to candidate(count - 1).
  /// Needs room for `count` matches, and returns the end of those found.
  template <class Candidate>
  Match* find_words(const WordBuffer& words, std::size_t count, Candidate candidate,
                    Match* matches) const;

  /// Appends every match, ordered by first word. None is negated.
  template <WordSequence Words>
  void find_overlapping(const Words& words, std::span<const std::uint32_t> candidates,
                        std::vector<Match>& matches) const;

 private:
  /// The class of a word that is in no term, if is_other_contraction().
  static constexpr std::uint32_t kOtherContraction = 1;

  /// Node 0 is the root, and node n is where word n leads from it: most terms need no edge.
  struct Node {
    std::uint32_t term = kNoTerm;
    bool goes_on = false;
    bool is_negator = false;
    ScopeWord in_scope = ScopeWord::kOrdinary;
    bool starts_cue : 1 = false;
    bool ends_negation : 1 = false;
    bool is_second_in_idiom : 1 = false;
  };

  struct Traits {
    TermRules rules;
    Cue cue = Cue::kNone;
  };

  /// The longest of the patterns that start at one word.
  struct Found {
    std::uint32_t term = kNoTerm;
    std::uint32_t term_if_denied = kNoTerm;  ///< It may be only_denied.
    std::uint8_t words = 0;
    std::uint8_t words_if_denied = 0;
    Cue cue = Cue::kNone;
    std::uint8_t cue_words = 0;
  };

  /// What the English rules remember from one candidate to the next.
  struct EnglishState {
    DenialScope scope;
    /// The hit that is withdrawn if the scope denies another, counted back from 1; or 0.
    std::uint8_t giving_way = 0;
  };

  struct Longest {
    std::uint32_t term;
    std::uint8_t word_count;  // So that all this fits in one register.
    bool denied = false;
    bool is_cue = false;
    std::uint8_t withdraws = 0;  ///< As EnglishState::giving_way.
  };

  /// `word` is its number in words_ plus one, so that kAbsent wraps to 0.
  WordClass with_word(std::uint32_t word, std::string_view folded) const {
    WordClass result{word, 0};
    if (contractions_negate_ && is_other_contraction(folded) && result.word == 0) {
      result.word = kOtherContraction;
    }
    if (!stem_lengths_.empty()) result.stem = longest_stem(folded);
    return result;
  }

  std::uint32_t longest_stem(std::string_view folded) const;
  void add_term(std::uint32_t term);
  void inherit_cue(std::uint32_t term);
  void fill_paths(const Term& term);
  /// The pattern is better than any that `found` has.
  void improve(Found& found, std::uint32_t pattern, std::uint32_t word_count) const;
  std::uint32_t add_edge(EdgeTable& edges, std::uint32_t node, std::uint32_t label);

  template <bool kEnglish, WordSequence Words>
  void find_by_rules(const Words& words, std::span<const std::uint32_t> candidates,
                     std::vector<Match>& matches) const;

  /// Calls `visit(positions, classes)` for up to kGroup candidates at a time.
  template <WordSequence Words, class Visit>
  static void for_each_group(const Words& words, std::span<const std::uint32_t> candidates,
                             Visit&& visit);

  /// Moves each of the group's nodes on as far as its text goes with some phrase. Not with stems.
  template <WordSequence Words>
  [[gnu::noinline, gnu::flatten]] void follow_phrases(const Words& words,
                                                      std::span<const std::uint32_t> group,
                                                      std::uint32_t* nodes) const;

  /// Calls `visit(term, word_count)` for each term that matches at `first`, from worst to best.
  template <WordSequence Words, class Visit>
  void for_each_term_at(const Words& words, std::uint32_t first, WordClass word,
                        Visit&& visit) const;

  // These and negation_reaches() stay out of line, to leave the registers to the loop that calls
  // them.
  template <WordSequence Words>
  [[gnu::noinline, gnu::flatten]] Found found_with_stems(const Words& words, std::uint32_t first,
                                                         WordClass word) const;

  /// The hit under the English rules, which it also applies to any cue that starts here.
  template <WordSequence Words>
  [[gnu::noinline, gnu::flatten]] Longest longest_in_english(const Words& words,
                                                             std::uint32_t first, WordClass word,
                                                             const Found& found,
                                                             EnglishState& state) const;

  template <class Visit>
  void for_each_stem_term(std::uint32_t node, std::uint32_t stem, std::uint32_t word_count,
                          Visit& visit) const;

  template <WordSequence Words>
  [[gnu::noinline]] bool negation_reaches(const Words& words, std::uint32_t negator,
                                          std::uint32_t hit) const;

  std::vector<Term> patterns_;
  std::uint32_t term_count_;
  std::vector<Traits> traits_;  // By pattern.
  bool is_english_;
  bool has_only_words_ = false;
  std::vector<std::string> negators_;
  StringTable words_;  // A word's class is its number plus one, and so is a stem's.
  StringTable stems_;
  std::vector<std::size_t> stem_lengths_;  // Longest first.
  /// For each stem, the stems that it starts with: shortest first, itself last.
  std::vector<std::vector<std::uint32_t>> stem_prefixes_;
  std::vector<Node> nodes_;
  std::vector<Found> on_path_;  // By node: among the patterns from the root to there.
  EdgeTable word_edges_;
  EdgeTable stem_edges_;
  bool contractions_negate_ = false;
  std::vector<std::vector<std::uint32_t>> idioms_;  // As word classes.
};

template <WordSequence Words>
void Matcher::find(const Words& words, std::span<const std::uint32_t> candidates,
                   std::vector<Match>& matches) const {
  if (is_english_) {
    find_by_rules<true>(words, candidates, matches);
  } else {
    find_by_rules<false>(words, candidates, matches);
  }
}

template <class Candidate>
[[gnu::noinline, gnu::flatten]] Match* Matcher::find_words(const WordBuffer& words,
                                                           std::size_t count, Candidate candidate,
                                                           Match* matches) const {
  const char* const bytes = words.bytes();
  const std::uint32_t* const edges = words.edges();
  const StringTable::Finder finder(words_);
  for (std::size_t n = 0; n < count; ++n) {
    const std::size_t at = candidate(n);
    const std::uint32_t number =
        finder.find_padded({bytes + edges[2 * at], edges[2 * at + 1] - edges[2 * at]});
    // The table numbers the empty word first, and then the terms in their order.
    *matches = {number - 1, static_cast<std::uint32_t>(at), 1, false};
    matches += number != StringTable::kAbsent ? 1 : 0;
  }
  return matches;
}

template <bool kEnglish, WordSequence Words>
void Matcher::find_by_rules(const Words& words, std::span<const std::uint32_t> candidates,
                            std::vector<Match>& matches) const {
  EnglishState english;
  std::uint32_t first_free = 0;
  // Only the latest negator matters: whatever shields a hit from it shields it from earlier ones.
  std::uint32_t negator = 0;
  std::uint32_t negation_end = 0;
  const std::size_t size_before = matches.size();
  matches.resize(size_before + candidates.size());
  Match* next = matches.data() + size_before;
  const auto apply_rules = [&](std::uint32_t at, WordClass word, const Found& found) {
    Longest best{found.term, found.words};
    if constexpr (kEnglish) {
      best = longest_in_english(words, at, word, found, english);
      if (best.withdraws != 0) next = std::shift_left(next - best.withdraws, next, 1);
    }
    if (best.term != kNoTerm) {
      const bool negated = at < negation_end && (!kEnglish || rules(best.term).negatable) &&
                           negation_reaches(words, negator, at);
      *next++ = {best.term, at, best.word_count, negated, best.denied};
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
      const bool is_reached = (at < negation_end) | (kEnglish && english.scope.may_reach(at));
      const bool needs_rules = is_negator(word) | (kEnglish && found.cue != Cue::kNone) |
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
Matcher::Longest Matcher::longest_in_english(const Words& words, std::uint32_t first,
                                             WordClass word, const Found& found,
                                             EnglishState& state) const {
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
