// Finds wordings such as `battery .. @not last*` in a clause. A wording is a row of slots, and each
// slot is a set of terms. The one matcher finds all the terms; this only checks their order:
//
//     The battery really does not last.     battery | up to three words | a negator | last*
//
// A wording is tried only in a clause that has a term of its rarest slot, and likely of each other.
// Tested against a plain search in tests/problem/wordings_test.cpp.
#pragma once

#include <bitset>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "match/text_matcher.h"
#include "problem/problem_table.h"

namespace plaudit {

/// How plainly a wording tells of a problem, going by its first sign.
enum class Grade : std::uint8_t {
  kWeak,      ///< "?": only in a clause that complains, as "cold".
  kUsual,     ///< In a clause that does not praise.
  kSure,      ///< "!": even in a glowing review.
  kFact,      ///< "=": whatever the reviewer thinks of it.
  kOpposite,  ///< "~": the same, and it says that there is no such problem.
};

/// A wording in a clause.
struct Occurrence {
  std::uint32_t row;  ///< A place in Wordings::rows().
  Grade grade;
  std::uint32_t clause;  ///< The clause's first word.
  std::uint64_t used;    ///< A bit for each of the clause's words that filled a slot.

  std::uint32_t first_word() const;
  std::uint32_t end_word() const;
};

/// Immutable, so threads share one.
class Wordings {
 public:
  /// A longer clause is cut into several.
  static constexpr std::uint32_t kLongestClause = 64;

  /// What one thread reuses.
  struct Scratch {
    MatchScratch matches;
    /// Unset it for each new block of words.
    std::optional<std::span<const std::uint32_t>> candidates;
    std::size_t next_candidate = 0;
    std::vector<std::uint32_t> patterns;
  };

  using RowTest = std::function<bool(const WordingRow&)>;

  /// Finds the rows that pass the test, and the words of those that belong to a class. A class is
  /// that of `rows` or else of `classes`, in the row's own language or else in English. `rows` must
  /// outlive it. Throws at a malformed row.
  Wordings(std::span<const WordingRow> rows, std::span<const WordingRow> classes,
           const RowTest& is_wanted);

  std::span<const WordingRow> rows() const { return rows_; }

  /// Where the clause that starts at `first` ends, at `end` or before.
  static std::uint32_t end_of_clause(const WordBuffer& words, std::uint32_t first,
                                     std::uint32_t end);

  /// Appends the occurrences in a clause. It is quickest if the clauses come in order.
  void find(const WordBuffer& words, std::uint32_t first, std::uint32_t end, Scratch& scratch,
            std::vector<Occurrence>& found) const;

  /// Single words, as rare as can be, of which any occurrence of a wanted row has one.
  std::vector<Term> key_words(const std::function<bool(std::uint32_t row, Grade)>& is_wanted) const;

  /// A text with any occurrence has all the words of one of these, in some order.
  std::vector<Term> needed_words() const;

 private:
  /// A bit for each slot, which others share. So it can tell only that a slot is not among some.
  using SlotBits = std::bitset<256>;

  /// One cache line.
  struct alignas(64) TermFacts {
    static constexpr std::size_t kAnySlotBits = 64;

    SlotBits slots;                       ///< Those that a wording needs beside its rarest.
    std::bitset<kAnySlotBits> any_slots;  ///< Likewise, for all that have the term.
    std::vector<std::uint32_t> patterns;  ///< Those whose rarest slot has the term.
  };
  struct Step {
    std::uint32_t slot;
    std::uint8_t most_before = 0;  ///< Words between it and the step before.
    bool is_optional = false;
  };
  struct Pattern {
    std::uint32_t row;
    Grade grade;
    std::vector<Step> steps;  ///< The first and the last are not optional.
  };
  class Compiler;

  void find_in_clause(std::span<const Match> terms, std::uint32_t clause, Scratch& scratch,
                      std::vector<Occurrence>& found) const;
  /// The words that these steps use, if they follow the word before `word`; otherwise unset.
  std::optional<std::uint64_t> follow(std::span<const Step> steps, std::span<const Match> terms,
                                      std::uint32_t clause, std::uint32_t word,
                                      unsigned slack) const;
  bool fills(const Match& term, std::uint32_t slot) const;

  std::span<const WordingRow> rows_;
  std::vector<Pattern> patterns_;
  std::vector<std::vector<std::uint32_t>> terms_of_slot_;  // Ascending.
  std::vector<TermFacts> facts_;                           // By term.
  std::vector<std::uint8_t> rarest_words_;                 // By term: a place among its words.
  std::vector<SlotBits> needed_slots_;                     // By pattern.
  std::optional<TextMatcher> matcher_;
};

}  // namespace plaudit
