#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/string_table.h"
#include "match/edge_table.h"
#include "match/term.h"

namespace plaudit {

struct Match {
  std::uint32_t term;  ///< Its place in the list that the Matcher was made from.
  std::uint32_t first_word;
  std::uint16_t word_count;
  bool negated;

  friend bool operator==(const Match&, const Match&) = default;
};

/// All that a Matcher needs to know about a word. Zero means nothing.
struct WordClass {
  std::uint32_t word = 0;
  std::uint32_t stem = 0;  ///< The longest stem that the word starts with.
};

/// Words in any form, such as folded text or an index's word numbers.
template <class Words>
concept WordSequence = requires(const Words& words, std::uint32_t position) {
  { words.size() } -> std::convertible_to<std::uint32_t>;
  { words.word_class(position) } -> std::same_as<WordClass>;
  { words.starts_clause(position) } -> std::same_as<bool>;
};

/// Terms compiled into a trie over words. Every command matches through this class. Immutable.
///
/// Matching visits only `candidates`: ascending positions that must include each negator and each
/// word where a term matches. Extra ones cost only time.
class Matcher {
 public:
  static constexpr std::uint32_t kNoTerm = ~std::uint32_t{0};
  /// In a list of negators, any word that ends in it.
  static constexpr std::string_view kAnyContraction = "n't";

  /// The terms are distinct. The negators are folded words; with none, negation is off.
  explicit Matcher(std::vector<Term> terms, std::vector<std::string> negators = {});

  const std::vector<Term>& terms() const { return terms_; }
  const std::vector<std::string>& negators() const { return negators_; }

  WordClass classify(std::string_view folded) const;
  /// The same for a word of a WordBuffer.
  WordClass classify_padded(std::string_view folded) const;

  /// Whether a word of this class has to be among the candidates.
  bool is_candidate(WordClass word) const;

  /// Appends the matches that score: leftmost first, then most words, then an exact ending, then
  /// the longest stem. None overlap.
  template <WordSequence Words>
  void find(const Words& words, std::span<const std::uint32_t> candidates,
            std::vector<Match>& matches) const;

  /// Appends every match, ordered by first word. None is negated.
  template <WordSequence Words>
  void find_overlapping(const Words& words, std::span<const std::uint32_t> candidates,
                        std::vector<Match>& matches) const;
};

}  // namespace plaudit
