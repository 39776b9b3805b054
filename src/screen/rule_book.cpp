#include "screen/rule_book.h"

#include <algorithm>

#include "base/string_table.h"
#include "match/term.h"
#include "screen/contact/contact.h"
#include "screen/folded_text.h"

namespace plaudit {
namespace {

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
    : names_(terms.begin(), terms.end()), consequences_(terms.size()) {
  for (const std::string_view kind : kContactNames) {
    consequences_.push_back({Decision::kHold, {names_.emplace_back(kind)}});
  }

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
    Consequence& consequence = consequences_[term];
    consequence.decision = std::max(consequence.decision, decision_for(rule.action));
    add_once(rule.category, consequence.reasons);
  }
}

std::uint32_t RuleBook::number_of(ContactKind kind) const {
  return names_.size() - kContactNames.size() + static_cast<std::size_t>(kind);
}

Ruling RuleBook::judge(std::span<const std::uint32_t> numbers) const {
  Ruling ruling;
  for (const std::uint32_t number : numbers) {
    const Consequence& consequence = consequences_[number];
    ruling.decision = std::max(ruling.decision, consequence.decision);
    for (const std::string& reason : consequence.reasons) add_once(reason, ruling.reasons);
  }
  return ruling;
}

}  // namespace plaudit
