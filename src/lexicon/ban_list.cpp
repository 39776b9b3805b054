#include "lexicon/ban_list.h"

#include <algorithm>
#include <utility>

#include "lexicon/built_in.h"
#include "lexicon/lexicon_file.h"

namespace plaudit {

BanList read_ban_list(const std::string& path, const std::string& encoding) {
  BanList list;
  if (means_built_in(path)) list.rules = built_in_rules(path);
  list.is_graded = !list.rules.empty();
  if (list.is_graded) return list;
  for (SourcedEntry& given : read_lexicon_file(path, encoding, Weights::kIgnored)) {
    list.is_graded = list.is_graded || given.action;
    Rule rule{std::move(given.entry.term), given.action ? std::move(given.entry.category) : "",
              given.action.value_or(Action::kHold)};
    // A lexicon repeats a term for each of its categories.
    if (list.rules.empty() || list.rules.back() != rule) list.rules.push_back(std::move(rule));
  }
  return list;
}

std::vector<Rule> read_rules(const std::string& path, const std::string& encoding) {
  return read_ban_list(path, encoding).rules;
}

std::vector<std::string> read_allowed_terms(const std::string& path) {
  std::vector<Rule> rules = read_rules(path);
  if (std::ranges::count(rules, Action::kAllow, &Rule::action) > 0) {
    std::erase_if(rules, [](const Rule& rule) { return rule.action != Action::kAllow; });
  }
  std::vector<std::string> terms;
  terms.reserve(rules.size());
  for (Rule& rule : rules) terms.push_back(std::move(rule.term));
  return terms;
}

}  // namespace plaudit
