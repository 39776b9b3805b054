#include "screen/compiled_screen.h"

#include <fmt/format.h>

#include <algorithm>

#include "plaudit/error.h"
#include "screen/surroundings.h"

namespace plaudit {
namespace {

constexpr std::size_t kMaxTextBytes = std::size_t{1} << 31;  // Hits keep 32-bit positions.
constexpr std::string_view kAllowedPlace = "allowed terms";

std::vector<std::string> banned_terms(const Policy& policy, bool inside_words) {
  std::vector<std::string> terms;
  terms.reserve(policy.rules.size());
  for (const Rule& rule : policy.rules) {
    if (rule.action != Action::kAllow) terms.emplace_back(sought_term(rule, inside_words));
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

}  // namespace

CompiledScreen::CompiledScreen(const Policy& policy, const ScreenerOptions& options)
    : CompiledScreen(policy, options, allowed_terms(policy, options)) {}

CompiledScreen::CompiledScreen(const Policy& policy, const ScreenerOptions& options,
                               std::span<const std::string> allowed)
    : banned_(banned_terms(policy, options.inside_words), options, "banned terms", warnings_),
      // Not in disguise: allowing "râpé" must not excuse "rape".
      allowed_(allowed, {.inside_words = options.inside_words}, kAllowedPlace, warnings_),
      contacts_(policy.detect, allowed, options.disguised),
      rules_(policy.rules, banned_.terms(), banned_.numbers(), options.inside_words) {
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

bool CompiledScreen::may_hide_hit(std::string_view text) const {
  if (!contacts_.empty() || banned_.finds_disguises()) return true;
  return rules_.has_categories() &&
         (text.find('<') != std::string_view::npos || has_inner_stars(text));
}

bool CompiledScreen::search(std::string_view text, Known known, Scratch& scratch) const {
  if (text.size() > kMaxTextBytes) throw Error("a review to screen cannot be larger than 2 GiB");
  search_as_given(text, known, scratch, scratch.banned);
  if (!rules_.has_categories() && contacts_.empty()) return !scratch.banned.empty();
  if (scratch.rendered.assign(text, RenderedText::Without::kTags)) add_rendered_hits(scratch);
  if (rules_.has_categories() && has_inner_stars(text) &&
      scratch.rendered.assign(text, RenderedText::Without::kTagsAndStars)) {
    add_rendered_hits(scratch);
  }
  return !scratch.banned.empty();
}

void CompiledScreen::search_as_given(std::string_view text, Known known, Scratch& scratch,
                                     HitSet& hits) const {
  const std::span<const Contact> contacts = contacts_.find(text, scratch.contacts);
  const auto counts = [&](std::uint32_t term, Span span) {
    if (const auto threat = rules_.threat_of(term)) {
      if (const auto end = end_of_threat(text, span)) hits.add(*threat, {span.begin, *end});
    }
    return rules_.is_literal(term) ||
           (rules_.has_category(term) && !is_ordinary_abroad(text, span) &&
            !is_chance_likeness(rules_.names()[term],
                                text.substr(span.begin, span.end - span.begin)));
  };
  const auto counts_if_starred = [&](std::uint32_t term, Span span) {
    return text.substr(span.begin, span.end - span.begin).find('*') != std::string_view::npos &&
           counts(term, span) && rules_.has_category(term);
  };
  const auto add_hits = [&] {
    for (const auto& [kind, span] : contacts) hits.add(rules_.number_of(kind), span);
    if (banned_.terms().empty()) return;
    if (rules_.has_categories()) hits.set_check(counts);
    if (known == Known::kNoUndisguisedTerm) {
      banned_.find_disguises(text, hits);
    } else {
      banned_.find(text, scratch.finder, hits);
    }
    if (rules_.has_categories() && has_inner_stars(text)) {
      hits.set_check(counts_if_starred);
      banned_.find_starred(text, hits);
    }
    hits.set_check(nullptr);
  };
  hits.reset(text, rules_.names().size());
  add_hits();
  if (hits.empty() || allowed_.terms().empty()) return;

  // Few reviews get this far, so searching them twice is cheaper than seeking allowed terms in all.
  scratch.allowed.reset(text, allowed_.terms().size());
  allowed_.find(text, scratch.finder, scratch.allowed);
  if (scratch.allowed.empty()) return;
  hits.restart_outside(scratch.allowed);
  add_hits();
}

void CompiledScreen::add_rendered_hits(Scratch& scratch) const {
  const RenderedText& rendered = scratch.rendered;
  HitSet& hits = scratch.rendered_hits;
  search_as_given(rendered.text(), Known::kNothing, scratch, hits);
  for (const HitSet::Listed& hit : hits.listed()) {
    if (!rules_.has_category(hit.term)) continue;
    // A full set no longer lists every hit, and none may be left unmasked.
    const std::size_t end = hits.is_full() ? rendered.text().size() : hit.end;
    scratch.banned.add(hit.term, rendered.original({hit.begin, end}));
  }
}

}  // namespace plaudit
