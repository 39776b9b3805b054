// All that the rules know of a language. Its words are in lexicons/languages/, its topics in
// lexicons/, and language.cpp registers them. Tested in tests/match/language_test.cpp.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/string_table.h"
#include "match/joints.h"
#include "match/negation.h"
#include "match/term.h"

namespace plaudit {

/// Each has a list in a language's file. A word can be of several.
enum WordKind : unsigned {
  kDeterminer = 1 << 0,
  kPreposition = 1 << 1,
  kBe = 1 << 2,
  kHave = 1 << 3,
  kBeforeVerb = 1 << 4,
  kDegree = 1 << 5,
  kNegatorWord = 1 << 6,
  kJoint = 1 << 7,
  kOtherFunctionWord = 1 << 8,
  kFunctionWord = (1 << 9) - 1,  ///< Any of the above.

  kVague = 1 << 9,     ///< It may be a noun, but is no topic.
  kGeneral = 1 << 10,  ///< In a wish, it yields to its adjective, as in "quiet room".
  kCaring = 1 << 11,   ///< Denied, it makes a thing no wish: "I don't need parking".
  kExistential = 1 << 12,
  kNegativeArticle = 1 << 13,
  kIndefiniteArticle = 1 << 14,
  kAlternative = 1 << 15,
  kExcluding = 1 << 16,
  kAlwaysCapital = 1 << 17,
};

/// Immutable. Every word that it takes or gives is folded.
class Language {
 public:
  /// The texts must outlive it.
  struct Files {
    std::string_view words;
    std::string_view topics_csv;  ///< Rows of term,topic.
    std::string_view wishes_csv;  ///< More of them, too loose for anything but a wish.
  };

  Language(std::string_view name, const Files& files);

  /// The registered languages, which are read on first use.
  static std::span<const Language> all();
  static const Language& english() { return all().front(); }

  /// The registered language that a text is in, by the share of its commonest words; or null.
  static const Language* of_text(std::span<const Word> words);
  /// The same for the terms of a lexicon. A term that has only "[not]" rows tells nothing.
  static const Language* of_terms(std::span<const Term> terms);

  std::string_view name() const { return name_; }
  std::string_view topics_csv() const { return files_.topics_csv; }
  std::string_view wishes_csv() const { return files_.wishes_csv; }
  /// Changes with its lists of words.
  std::uint64_t fingerprint() const { return fingerprint_; }

  /// Its WordKinds; 0 for most words.
  unsigned kinds_of(std::string_view word) const {
    const std::uint32_t number = words_.find(word);
    return number == StringTable::kAbsent ? 0 : kinds_[number];
  }
  const Joints& joints() const { return joints_; }

  /// Whether its ending speaks against its being a noun, as that of "quickly" does.
  bool has_no_noun_ending(std::string_view word) const;

  /// A word or phrase, then its plural or its singular by simple rules: "bed" and "beds" each give
  /// both. Some forms are no words ("glas"), which is harmless in matching.
  std::vector<std::string> with_plurals(std::string_view term) const;

  /// Those of a user's own terms, unless the user names others.
  std::vector<std::string> default_negators() const;
  Negation negation(std::vector<std::string> negators = {}) const;

 private:
  /// The words of a list, or its phrases if `separator` is a comma. None if the file lacks it.
  std::vector<std::string_view> items(std::string_view list, char separator = ' ') const;
  std::vector<std::vector<std::string>> phrases(std::string_view list) const;

  std::string_view name_;
  Files files_;
  std::uint64_t fingerprint_ = 0;
  std::map<std::string_view, std::vector<std::string_view>> lines_;  // By list.

  StringTable words_;
  std::vector<unsigned> kinds_;
  Joints joints_;
  std::vector<std::string_view> noun_endings_;
  std::vector<std::string_view> no_noun_endings_;
  std::vector<std::vector<std::string>> number_endings_;
  std::vector<std::string_view> no_plurals_;
  std::vector<std::string_view> short_plurals_;
};

/// Where the language is not known, the rules of English serve: many languages have a plural in
/// "s", and its other words seldom occur in them.
inline const Language& or_english(const Language* language) {
  return language != nullptr ? *language : Language::english();
}

}  // namespace plaudit
