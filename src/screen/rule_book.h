#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plaudit/policy.h"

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

  /// For hits of these names, from left to right.
  Ruling judge(std::span<const std::uint32_t> numbers) const;

 private:
  struct Consequence {
    Decision decision = Decision::kPass;
    std::vector<std::string> reasons;
  };

  std::vector<std::string> names_;
  std::vector<Consequence> consequences_;  // One for each name.
};

}  // namespace plaudit
