#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "match/text_matcher.h"
#include "plaudit/screen.h"
#include "screen/automaton.h"
#include "screen/disguised_terms.h"
#include "screen/folded_text.h"
#include "screen/hit_set.h"

namespace plaudit {

/// Finds the terms of one list, banned or allowed, in the way that the options ask for. Immutable.
class TermFinder {
 public:
  /// What one thread reuses from one text to the next.
  struct Scratch {
    WordBuffer words{WordBuffer::Positions::kKeep};
    MatchScratch matches;
    FoldedText folded;
    std::vector<Automaton::Ending> endings;
  };

  /// Appends a warning, with `place`, for each term that cannot match. A repeat is just dropped.
  TermFinder(std::span<const std::string> written, const ScreenerOptions& options,
             std::string_view place, std::vector<Lexicon::Warning>& warnings);
  ~TermFinder() { delete disguised_.load(); }

  /// The usable ones, as written. Hits refer to them by their place here.
  const std::vector<std::string>& terms() const { return terms_; }

  /// For each of `written`, its place in terms(), or StringTable::kAbsent if it cannot match.
  std::span<const std::uint32_t> numbers() const { return numbers_; }

  bool finds_disguises() const { return finds_disguises_; }

  /// Null when substrings are wanted.
  const TextMatcher* whole_words() const { return whole_words_ ? &*whole_words_ : nullptr; }

  /// Adds every hit.
  void find(std::string_view text, Scratch& scratch, HitSet& hits) const;
  /// The same, for a text that is known to have no undisguised hit.
  void find_disguises(std::string_view text, HitSet& hits) const;
  /// Adds the hits that find() lacks only because disguises were not asked for, among them those
  /// with stars for letters. It is slow, so it is for the few texts that have such stars.
  void find_starred(std::string_view text, HitSet& hits) const;

 private:
  /// Made on first use, since most texts have no stars and it takes as long as all the rest.
  const DisguisedTerms& disguised() const;

  std::vector<std::string> terms_;
  std::vector<std::uint32_t> numbers_;
  std::optional<TextMatcher> whole_words_;
  std::optional<Automaton> substrings_;
  mutable std::atomic<const DisguisedTerms*> disguised_ = nullptr;
  bool finds_disguises_;
};

}  // namespace plaudit
