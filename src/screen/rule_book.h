#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "plaudit/policy.h"
#include "plaudit/screen.h"

namespace plaudit {

/// Everything that a hit can be of, with its action and categories. Immutable.
class RuleBook {
 public:
  /// `terms` are those of the rules that a TermFinder kept.
  RuleBook(std::span<const Rule> rules, std::span<const std::string> terms, bool inside_words);
  RuleBook(const RuleBook&) = delete;
  RuleBook& operator=(const RuleBook&) = delete;

  /// The terms, and then the kinds of contact.
  std::span<const std::string> names() const { return names_; }
  std::uint32_t number_of(ContactKind kind) const;

  /// What stands for a review that could not be read.
  static Verdict unread();

  Ruling judge(const Verdict& verdict) const;

 private:
  struct Consequence {
    Decision decision = Decision::kPass;
    std::vector<std::string> reasons;
  };

  std::vector<std::string> names_;
  // By the address of a name, since a banned term may be "email" too. Any other name just holds.
  std::unordered_map<const char*, Consequence> consequences_;
};

}  // namespace plaudit
