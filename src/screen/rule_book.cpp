#include "screen/rule_book.h"

#include <algorithm>

#include "base/string_table.h"
#include "match/term.h"
#include "screen/contact/contact.h"
#include "screen/folded_text.h"

namespace plaudit {
namespace {

constexpr std::string_view kUnread = "unread";

Decision decision_for(Action action) {
  return action == Action::kMask   ? Decision::kMask
         : action == Action::kHold ? Decision::kHold
                                   : Decision::kReject;
}

/// Equal for two terms exactly when a TermFinder takes the second for a repeat.
std::string repeat_key(std::string_view written, bool inside_words) {
  const std::optional<Term> term = parse_term(written).term;
  if (!inside_words) return term ? term->key() : "";
  return fold_literal(term && term->any_ending ? written.substr(0, written.rfind('*')) : written);
}

template <class List>
void add_once(std::string_view item, List& list) {
  if (!item.empty() && std::ranges::find(list, item) == list.end()) list.emplace_back(item);
}

}  // namespace

RuleBook::RuleBook(std::span<const Rule> rules, std::span<const std::string> terms,
                   bool inside_words)
    : names_(terms.begin(), terms.end()) {
  names_.insert(names_.end(), kContactNames.begin(), kContactNames.end());
  for (const std::string& kind : names().subspan(terms.size())) {
    consequences_[kind.data()] = {Decision::kHold, {kind}};
  }
  const auto only_holds = [](const Rule& rule) {
    return rule.action == Action::kAllow || (rule.action == Action::kHold && rule.category.empty());
  };
  if (std::ranges::all_of(rules, only_holds)) return;

  // The terms keep the rules' order, so only a rule that was dropped needs looking up.
  StringTable keys;
  std::size_t next = 0;
  for (const Rule& rule : rules) {
    if (rule.action == Action::kAllow) continue;
    std::size_t term = next;
    if (next < terms.size() && terms[next] == rule.term) {
      ++next;
    } else {
      while (keys.size() < next) keys.insert(repeat_key(terms[keys.size()], inside_words));
      term = keys.find(repeat_key(rule.term, inside_words));
      if (term == StringTable::kAbsent) continue;
    }
    Consequence& consequence = consequences_[names_[term].data()];
    consequence.decision = std::max(consequence.decision, decision_for(rule.action));
    add_once(rule.category, consequence.reasons);
  }
}

std::uint32_t RuleBook::number_of(ContactKind kind) const {
  return names_.size() - kContactNames.size() + static_cast<std::size_t>(kind);
}

Verdict RuleBook::unread() { return {.hits = {{kUnread}}, .terms = {kUnread}}; }

Ruling RuleBook::judge(const Verdict& verdict) const {
  Ruling ruling;
  for (const std::string_view term : verdict.terms) {
    if (term.data() == kUnread.data()) return {Decision::kError};
    const auto found = consequences_.find(term.data());
    if (found == consequences_.end()) {
      ruling.decision = std::max(ruling.decision, Decision::kHold);
      continue;
    }
    ruling.decision = std::max(ruling.decision, found->second.decision);
    for (const std::string& reason : found->second.reasons) add_once(reason, ruling.reasons);
  }
  return ruling;
}

}  // namespace plaudit
