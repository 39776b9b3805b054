#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plaudit/policy.h"

namespace plaudit {

/// The words to look for. A threat such as "kill someone" is sought by its verb.
std::string_view sought_term(const Rule& rule, bool inside_words);

/// Everything that a hit can be of, with its action and categories. Immutable.
class RuleBook {
 public:
  /// `terms` and `numbers` are those of a TermFinder of each sought_term() that is not allowed.
  RuleBook(std::span<const Rule> rules, std::span<const std::string> terms,
           std::span<const std::uint32_t> numbers, bool inside_words);
  RuleBook(const RuleBook&) = delete;
  RuleBook& operator=(const RuleBook&) = delete;

  /// The terms, then the threats, then the kinds of contact.
  std::span<const std::string> names() const { return names_; }
  std::uint32_t number_of(ContactKind kind) const;

  /// A term with a category says what is meant, not only how it is spelled. So it is found behind
  /// stars and tags, and excused where it is another language's word. A contact has its kind.
  bool has_category(std::uint32_t number) const { return !consequences_[number].reasons.empty(); }
  bool has_categories() const { return has_categories_; }
  /// For the verb "kill", the number of the threat "kill someone". The verb alone may have no rule.
  std::optional<std::uint32_t> threat_of(std::uint32_t number) const {
    return consequences_[number].threat;
  }
  /// Whether some rule bans the term with no category, and so wherever it stands.
  bool is_literal(std::uint32_t number) const { return consequences_[number].is_literal; }

  /// For hits of these names, from left to right.
  Ruling judge(std::span<const std::uint32_t> numbers) const;

 private:
  struct Consequence {
    Decision decision = Decision::kPass;
    std::vector<std::string> reasons;
    std::optional<std::uint32_t> threat;
    bool is_literal = false;
  };

  std::vector<std::string> names_;
  bool has_categories_ = false;            // Of terms.
  std::vector<Consequence> consequences_;  // One for each name.
};

}  // namespace plaudit
