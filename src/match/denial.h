// English negation, for the terms that have a "[not]" row. A cue opens a scope, and the first such
// hit in it is denied. The scope ends with the clause, at a dash or a word such as "but", or after
// a few words:
//
//     the room was not very clean but quiet       "clean" is denied, "quiet" is not
//     I wish it wasn't so noisy                   two cues undo each other
//     the staff could not have been nicer         a comparison turns "could not" into stress
//
// docs/matching.md has the rules, and tests/match/denial_test.cpp checks each.
#pragma once

#include <cstdint>

#include "match/negation.h"

namespace plaudit {

/// Whether punctuation before the word ends a negation of either kind.
template <class Words>
bool stops_negation(const Words& words, std::uint32_t word) {
  return words.starts_clause(word) || words.follows_dash(word);
}

/// Follows one pass over a text. Only the latest cue matters.
class DenialScope {
 public:
  /// No cue affects a word further than this from its own first word.
  static constexpr std::uint32_t kFurthest = 10;

  /// A quick test: if it fails, so does reaches().
  bool may_reach(std::uint32_t word) const { return word < end_; }

  /// Whether the cue bears on a hit that starts at `word`. Calls come in the order of the text, and
  /// `kind_of(word)` gives a ScopeWord.
  template <class Words, class KindOf>
  bool reaches(const Words& words, KindOf&& kind_of, std::uint32_t word) {
    if (word < next_ || !may_reach(word)) return false;
    for (; !stops_negation(words, next_); ++next_) {
      const ScopeWord kind = kind_of(next_);
      stresses_ |= kind == ScopeWord::kComparison && cue_ == Cue::kNever;
      if (next_ == word) return !awaits_or_ && kind < ScopeWord::kAnd;
      if (!passes(kind)) break;
    }
    end_ = 0;
    return false;
  }

  /// Whether a hit that the cue reaches is denied by it, rather than left as it is.
  bool denies(bool is_complaint = false) const {
    return !stresses_ && !(is_complaint && cue_ == Cue::kWish);
  }

  /// Whether `word` is inside the latest cue, and so starts no other.
  bool is_in_cue(std::uint32_t word) const { return word < cue_end_; }

  /// A cue takes the words from `first` up to `end`. `is_denied` is by the cue before.
  void open(Cue cue, std::uint32_t first, std::uint32_t end, bool is_denied) {
    const bool is_undone = is_denied && (cue_ == Cue::kWish) != (cue == Cue::kWish);
    cue_ = cue;
    next_ = cue_end_ = end;
    end_ = cue == Cue::kIdiom || is_undone ? 0 : first + kFurthest + 1;
    words_left_ = reach_of(cue);
    awaits_or_ = stresses_ = false;
  }

  /// A hit that ends before `end` has used the denial up.
  void spend(std::uint32_t end) {
    next_ = end;
    awaits_or_ = true;
  }

  /// A hit that ends before `end` can still pass the denial on, to one that follows directly.
  void lend(std::uint32_t end) {
    next_ = end;
    words_left_ = 0;
  }

 private:
  static int reach_of(Cue cue) {
    if (cue == Cue::kWish) return 5;
    return cue == Cue::kNo ? 1 : 2;
  }

  bool passes(ScopeWord kind) {
    if (kind == ScopeWord::kOr || (kind == ScopeWord::kAnd && cue_ == Cue::kWish && awaits_or_)) {
      awaits_or_ = false;
      words_left_ = kind == ScopeWord::kOr ? 1 : 0;
      return true;
    }
    if (kind >= ScopeWord::kAnd || awaits_or_) return false;
    return kind == ScopeWord::kFiller || words_left_-- > 0;
  }

  Cue cue_ = Cue::kNone;
  std::uint32_t cue_end_ = 0;
  std::uint32_t next_ = 0;  // The first word that has not been looked at.
  std::uint32_t end_ = 0;
  int words_left_ = 0;  // Ordinary words that may still come before the hit.
  bool awaits_or_ = false;
  bool stresses_ = false;
};

}  // namespace plaudit
