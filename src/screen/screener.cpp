#include <fmt/format.h>

#include "plaudit/error.h"
#include "plaudit/screen.h"
#include "screen/compiled_screen.h"

namespace plaudit {
namespace {

constexpr std::size_t kMaxTextBytes = std::size_t{1} << 31;  // Hits keep 32-bit positions.
constexpr std::size_t kLargeTextBytes = std::size_t{1} << 20;
constexpr std::string_view kAllowedPlace = "allowed terms";

std::vector<std::string> banned_terms(const Policy& policy) {
  std::vector<std::string> terms;
  for (const Rule& rule : policy.rules) {
    if (rule.action != Action::kAllow) terms.push_back(rule.term);
  }
  return terms;
}

std::vector<std::string> allowed_terms(const Policy& policy, const ScreenerOptions& options) {
  std::vector<std::string> terms = options.allowed;
  for (const Rule& rule : policy.rules) {
    if (rule.action == Action::kAllow) terms.push_back(rule.term);
  }
  return terms;
}

Policy holding(std::span<const std::string> banned) {
  Policy policy;
  for (const std::string& term : banned) policy.rules.push_back({term});
  return policy;
}

}  // namespace

CompiledScreen::CompiledScreen(const Policy& policy, const ScreenerOptions& options)
    : CompiledScreen(policy, options, allowed_terms(policy, options)) {}

CompiledScreen::CompiledScreen(const Policy& policy, const ScreenerOptions& options,
                               std::span<const std::string> allowed)
    : banned_(banned_terms(policy), options, "banned terms", warnings_),
      // Not in disguise: allowing "râpé" must not excuse "rape".
      allowed_(allowed, {.inside_words = options.inside_words}, kAllowedPlace, warnings_),
      contacts_(policy.detect, allowed, options.disguised),
      rules_(policy.rules, banned_.terms(), options.inside_words) {
  if (banned_.terms().empty() && !warnings_.empty() && warnings_.front().place != kAllowedPlace) {
    throw Error(
        fmt::format("no banned term can match, so {}; \"{}\": {}",
                    contacts_.empty() ? "every review would pass" : "the list has no effect",
                    warnings_.front().term, warnings_.front().reason));
  }
  if (contacts_.empty()) {
    if (!banned_.terms().empty()) return;
    throw Error("the list of banned terms is empty, so every review would pass");
  }
  std::erase_if(warnings_, [](const Lexicon::Warning& warning) {
    return warning.place == kAllowedPlace && ContactFinder::can_excuse(warning.term);
  });
}

bool CompiledScreen::search(std::string_view text, Known known, Scratch& scratch) const {
  if (text.size() > kMaxTextBytes) throw Error("a review to screen cannot be larger than 2 GiB");
  const std::span<const Contact> contacts = contacts_.find(text, scratch.contacts);
  const auto add_hits = [&] {
    for (const auto& [kind, span] : contacts) scratch.banned.add(rules_.number_of(kind), span);
    if (banned_.terms().empty()) return;
    if (known == Known::kNoUndisguisedTerm) {
      banned_.find_disguises(text, scratch.banned);
    } else {
      banned_.find(text, scratch.finder, scratch.banned);
    }
  };
  scratch.banned.reset(text, rules_.names().size());
  add_hits();
  if (scratch.banned.empty() || allowed_.terms().empty()) return !scratch.banned.empty();

  // Few reviews get this far, so searching them twice is cheaper than seeking allowed terms in all.
  scratch.allowed.reset(text, allowed_.terms().size());
  allowed_.find(text, scratch.finder, scratch.allowed);
  if (scratch.allowed.empty()) return true;
  scratch.banned.restart_outside(scratch.allowed);
  add_hits();
  return !scratch.banned.empty();
}

Screener::Screener(std::span<const std::string> banned, const ScreenerOptions& options)
    : Screener(from_policy(holding(banned), options)) {}

Screener Screener::from_policy(const Policy& policy, const ScreenerOptions& options) {
  Screener screener;
  screener.compiled_ = std::make_shared<const CompiledScreen>(policy, options);
  return screener;
}

const std::vector<Lexicon::Warning>& Screener::warnings() const { return compiled_->warnings(); }

Verdict Screener::screen(std::string_view text) const {
  thread_local CompiledScreen::Scratch scratch;
  compiled_->search(text, CompiledScreen::Known::kNothing, scratch);
  Verdict verdict = compiled_->verdict(scratch);
  if (text.size() > kLargeTextBytes) scratch = {};  // A server's threads should not keep it.
  return verdict;
}

}  // namespace plaudit
