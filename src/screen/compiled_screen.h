#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plaudit/screen.h"
#include "screen/contact/contact_finder.h"
#include "screen/hit_set.h"
#include "screen/rendered_text.h"
#include "screen/rule_book.h"
#include "screen/term_finder.h"

namespace plaudit {

/// What a Screener holds. Immutable.
class CompiledScreen {
 public:
  /// What one thread reuses from one text to the next.
  struct Scratch {
    TermFinder::Scratch finder;
    ContactFinder::Scratch contacts;
    HitSet banned;
    HitSet allowed;
    RenderedText rendered;
    HitSet rendered_hits;
  };

  /// What a quicker search has already shown about a text.
  enum class Known { kNothing, kNoUndisguisedTerm };

  CompiledScreen(const Policy& policy, const ScreenerOptions& options);

  const std::vector<Lexicon::Warning>& warnings() const { return warnings_; }
  const TermFinder& banned() const { return banned_; }

  /// A quick test for a text with Known::kNoUndisguisedTerm. If it fails, search() finds nothing.
  bool may_hide_hit(std::string_view text) const;
  /// Whether the text has a hit that counts.
  bool search(std::string_view text, Known known, Scratch& scratch) const;
  /// For the text that was searched last; once.
  Verdict verdict(Scratch& scratch) const { return scratch.banned.take_verdict(rules_); }

 private:
  CompiledScreen(const Policy& policy, const ScreenerOptions& options,
                 std::span<const std::string> allowed);

  void search_as_given(std::string_view text, Known known, Scratch& scratch, HitSet& hits) const;
  void add_rendered_hits(Scratch& scratch) const;

  std::vector<Lexicon::Warning> warnings_;
  TermFinder banned_;
  TermFinder allowed_;
  ContactFinder contacts_;
  RuleBook rules_;
};

}  // namespace plaudit
