#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace plaudit {

/// What a hit of a term does to a review.
enum class Action {
  kAllow,  ///< It is an innocent phrase: a hit that lies inside it does not count.
  kMask,
  kHold,
  kReject,
};

struct Rule {
  std::string term;
  std::string category;  ///< May be empty.
  Action action = Action::kHold;

  friend bool operator==(const Rule&, const Rule&) = default;
};

enum class ContactKind { kEmail, kPhone, kLink, kCard };

/// What a site forbids. A term that several rules give has all their categories, and their
/// strongest action.
struct Policy {
  std::vector<Rule> rules;
  /// Each holds a review. Its hits have the term "email", "phone", "link" or "card".
  std::vector<ContactKind> detect;
};

/// The rules of a word list or a table or, if there is no such file, of the built-in "profanity".
std::vector<Rule> read_rules(const std::string& path, const std::string& encoding = {});

enum class Decision {
  kPass,
  kMask,  ///< Publish the masked text.
  kHold,
  kReject,
  kError,  ///< The review could not be read.
};

/// What a policy makes of one review.
struct Ruling {
  Decision decision = Decision::kPass;
  /// The categories and kinds found, once each, from left to right. Valid while the Screener lives.
  std::vector<std::string_view> reasons;

  friend bool operator==(const Ruling&, const Ruling&) = default;
};

}  // namespace plaudit
