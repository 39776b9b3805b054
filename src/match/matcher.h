// Terms are a trie over words, walked from each candidate word. The longest match there wins, and
// its words start no other: with "bed" and "bed bugs", the text "no bed bugs" has one hit.
//
// Two kinds of negation mark a hit. With --negation, a negator *flips* the sign of the user's own
// terms for three words. With no flag, a cue *denies* the terms that have a "[not]" row, which then
// gives their weight. match/denial.h has those rules, and cues are patterns in the same trie.
// tests/match/matcher_test.cpp compares all this with the naive rules.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/string_table.h"
#include "match/denial.h"
#include "match/edge_table.h"
#include "match/match.h"
#include "match/stem_lengths.h"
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

/// Terms compiled into a trie over words. Every command matches through this class. Immutable.
///
/// Matching visits only `candidates`: ascending positions that must include each negator and each
/// word where one of patterns() matches. Extra ones cost only time. Its templates are defined in
/// match/matcher_walk.h.
class Matcher {
 public:
  static constexpr std::uint32_t kNoTerm = ~std::uint32_t{0};
  /// How many words after it a negator can affect.
  static constexpr std::uint32_t kNegationReach = 3;

  /// Candidates are looked up in groups of this many.
  static constexpr std::size_t kGroup = 128;

  /// The terms are distinct.
  explicit Matcher(std::vector<Term> terms, Negation negation = {});

  std::span<const Term> terms() const { return patterns().first(term_count_); }
  /// The terms, then the cues if has_denials().
  std::span<const Term> patterns() const { return patterns_; }
  const TermRules& rules(std::uint32_t term) const { return traits_[term].rules; }
  /// Whether some term is deniable.
  bool has_denials() const { return has_denials_; }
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
  /// find() for such terms, with no trie. Needs room for a match at each candidate, and returns the
  /// end of those found.
  Match* find_words(const WordBuffer& words, std::span<const std::uint32_t> candidates,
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

  /// What the rules of denial remember from one candidate to the next.
  struct DenialState {
    DenialScope scope;
    /// The hit that is withdrawn if the scope denies another, counted back from 1; or 0.
    std::uint8_t giving_way = 0;
  };

  struct Longest {
    std::uint32_t term;
    std::uint8_t word_count;  // So that all this fits in one register.
    bool denied = false;
    bool is_cue = false;
    std::uint8_t withdraws = 0;  ///< As DenialState::giving_way.
  };

  /// `word` is its number in words_ plus one, so that kAbsent wraps to 0.
  WordClass with_word(std::uint32_t word, std::string_view folded) const {
    WordClass result{word, 0};
    if (contractions_negate_ && is_other_contraction(folded) && result.word == 0) {
      result.word = kOtherContraction;
    }
    if (!stem_lengths_.empty()) {
      result.stem = word != 0 ? stem_of_word_[word - 1] : longest_stem(folded);
    }
    return result;
  }

  std::uint32_t longest_stem(std::string_view folded) const;
  using ExactWords = std::span<const std::uint32_t>;  ///< A pattern's classes, but for a stem.
  void add_term(std::uint32_t term, ExactWords words);
  void inherit_cue(std::uint32_t term, ExactWords words);
  void fill_paths(ExactWords words);
  /// The pattern is better than any that `found` has.
  void improve(Found& found, std::uint32_t pattern, std::uint32_t word_count) const;
  std::uint32_t add_edge(EdgeTable& edges, std::uint32_t node, std::uint32_t label);

  template <bool kDenies, WordSequence Words>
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

  /// The hit under the rules of denial, which it also applies to any cue that starts here.
  template <WordSequence Words>
  [[gnu::noinline, gnu::flatten]] Longest longest_with_denial(const Words& words,
                                                              std::uint32_t first, WordClass word,
                                                              const Found& found,
                                                              DenialState& state) const;

  template <class Visit>
  void for_each_stem_term(std::uint32_t node, std::uint32_t stem, std::uint32_t word_count,
                          Visit& visit) const;

  template <WordSequence Words>
  [[gnu::noinline]] bool negation_reaches(const Words& words, std::uint32_t negator,
                                          std::uint32_t hit) const;

  std::vector<Term> patterns_;
  std::uint32_t term_count_;
  std::vector<Traits> traits_;  // By pattern.
  bool has_denials_;
  bool has_only_words_ = false;
  std::vector<std::string> negators_;
  StringTable words_;  // A word's class is its number plus one, and so is a stem's.
  StringTable stems_;
  StemLengths stem_lengths_;
  std::vector<std::uint32_t> stem_of_word_;  // For each of `words_`, if there are stems.
  /// For each stem, the stems that it starts with: shortest first, itself last.
  std::vector<std::vector<std::uint32_t>> stem_prefixes_;
  std::vector<Node> nodes_;
  std::vector<Found> on_path_;  // By node: among the patterns from the root to there.
  EdgeTable word_edges_;
  EdgeTable stem_edges_;
  bool contractions_negate_ = false;
  std::vector<std::vector<std::uint32_t>> idioms_;  // As word classes.
};

}  // namespace plaudit
