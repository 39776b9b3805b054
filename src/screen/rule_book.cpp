#include "screen/rule_book.h"

#include <algorithm>

#include "base/string_table.h"
#include "screen/contact/contact.h"

namespace plaudit {
namespace {

constexpr std::string_view kAnyPerson = " someone";

Decision decision_for(Action action) {
  return action == Action::kMask   ? Decision::kMask
         : action == Action::kHold ? Decision::kHold
                                   : Decision::kReject;
}

template <class List>
void add_once(std::string_view item, List& list) {
  if (!item.empty() && std::ranges::find(list, item) == list.end()) list.emplace_back(item);
}

}  // namespace

std::string_view sought_term(const Rule& rule, bool inside_words) {
  const std::string_view term = rule.term;
  const bool is_verb = !inside_words && rule.category == "threat" && term.ends_with(kAnyPerson);
  return term.substr(0, term.size() - (is_verb ? kAnyPerson.size() : 0));
}

RuleBook::RuleBook(std::span<const Rule> rules, std::span<const std::string> terms,
                   std::span<const std::uint32_t> numbers, bool inside_words) {
  names_.reserve(rules.size() + terms.size() + kContactNames.size());
  consequences_.reserve(names_.capacity());
  names_.assign(terms.begin(), terms.end());
  consequences_.resize(terms.size());
  for (auto number = numbers.begin(); const Rule& rule : rules) {
    if (rule.action == Action::kAllow) continue;
    std::size_t term = *number++;
    if (term == StringTable::kAbsent) continue;
    if (sought_term(rule, inside_words) != rule.term) {
      if (!consequences_[term].threat) {
        consequences_[term].threat = static_cast<std::uint32_t>(names_.size());
        names_.push_back(rule.term);
        consequences_.emplace_back();
      }
      term = consequences_[term].threat.value_or(term);
    }
    Consequence& consequence = consequences_[term];
    consequence.is_literal = consequence.is_literal || rule.category.empty();
    consequence.decision = std::max(consequence.decision, decision_for(rule.action));
    add_once(rule.category, consequence.reasons);
    has_categories_ = has_categories_ || !rule.category.empty();
  }
  for (const std::string_view kind : kContactNames) {
    consequences_.push_back({Decision::kHold, {names_.emplace_back(kind)}});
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
