#include "match/language.h"

#include <xxhash.h>

#include <algorithm>
#include <array>

#include "base/made_once.h"
#include "base/split.h"
#include "text/contractions.h"

namespace plaudit {
namespace {

#include "languages.inc"

struct RegisteredLanguages {
  std::array<Language, 1> all{Language("English", {kEnglishWords, kTopicsCsv, kWishesCsv})};
};

// The names of the lists, each in the order of its enum.
constexpr std::array kKindLists = {"determiner",
                                   "preposition",
                                   "be",
                                   "have",
                                   "subject",
                                   "degree",
                                   "negator",
                                   "joint",
                                   "function",
                                   "vague",
                                   "general",
                                   "caring",
                                   "existential",
                                   "negative article",
                                   "indefinite article",
                                   "alternative",
                                   "excluding",
                                   "always capital"};
constexpr std::array kJointLists = {"joint and", "joint but",  "joint the",   "joint speaker",
                                    "joint is",  "joint very", "joint opener"};
constexpr std::array kCueLists = {"cue no", "cue not", "cue never", "cue wish", "cue idiom"};
constexpr std::array kScopeLists = {"scope filler", "scope or", "scope comparison", "scope and",
                                    "scope end"};

/// Words are in a language if at least one in so many is among its commonest.
constexpr std::size_t kWordsPerCommonWord = 8;

/// Short words, such as "in" and "a", are in many languages.
bool is_common_in(const Language& language, std::string_view word) {
  return word.size() > 2 && language.kinds_of(word) != 0;
}

}  // namespace

Language::Language(std::string_view name, const Files& files) : name_(name), files_(files) {
  std::string_view list;
  for (const std::string_view line : split(files.words, '\n')) {
    if (line.empty() || line.starts_with('#')) continue;
    fingerprint_ = XXH3_64bits_withSeed(line.data(), line.size(), fingerprint_);
    if (line.ends_with(':')) {
      list = line.substr(0, line.size() - 1);
    } else {
      lines_[list].push_back(line);
    }
  }
  for (std::size_t bit = 0; bit < kKindLists.size(); ++bit) {
    for (const std::string_view word : items(kKindLists[bit])) {
      const std::uint32_t number = words_.insert(word);
      kinds_.resize(words_.size());
      kinds_[number] |= 1U << bit;
    }
  }
  Joints::Words joints;
  for (std::size_t at = 0; at < kJointLists.size(); ++at) {
    for (const std::string_view word : items(kJointLists[at])) {
      joints.emplace_back(word, static_cast<Joint>(at + 1));
    }
  }
  joints_ = Joints(joints);
  noun_endings_ = items("noun endings");
  no_noun_endings_ = items("no noun endings");
  number_endings_ = phrases("singular and plural endings");
  no_plurals_ = items("no plurals");
  short_plurals_ = items("short plurals");
}

std::vector<std::string_view> Language::items(std::string_view list, char separator) const {
  std::vector<std::string_view> items;
  const auto found = lines_.find(list);
  if (found == lines_.end()) return items;
  for (const std::string_view line : found->second) {
    for (const std::string_view item : split(line, separator)) {
      items.push_back(item.substr(item.starts_with(' ') ? 1 : 0));
    }
  }
  return items;
}

std::vector<std::vector<std::string>> Language::phrases(std::string_view list) const {
  std::vector<std::vector<std::string>> phrases;
  for (const std::string_view phrase : items(list, ',')) {
    const std::vector<std::string_view> words = split(phrase, ' ');
    phrases.emplace_back(words.begin(), words.end());
  }
  return phrases;
}

std::span<const Language> Language::all() { return made_once<RegisteredLanguages>().all; }

const Language* Language::of_text(std::span<const Word> words) {
  for (const Language& language : all()) {
    const std::size_t common = std::ranges::count_if(
        words, [&](const Word& word) { return is_common_in(language, word.folded); });
    if (kWordsPerCommonWord * common >= words.size()) return &language;
  }
  return nullptr;
}

const Language* Language::of_terms(std::span<const Term> terms) {
  // A built-in lexicon has more than this, so no terms that are added can hide its language.
  constexpr std::size_t kEnoughCommonWords = 500;
  for (const Language& language : all()) {
    StringTable opinion_words;
    for (const std::string_view word : language.items("opinion words")) opinion_words.insert(word);
    std::size_t words = 0;
    std::size_t common = 0;
    for (const Term& term : terms) {
      if (term.rules.only_denied) continue;
      words += term.words.size();
      common += std::ranges::count_if(term.words, [&](const std::string& word) {
        return is_common_in(language, word) || opinion_words.find(word) != StringTable::kAbsent;
      });
      if (common >= kEnoughCommonWords) return &language;
    }
    if (kWordsPerCommonWord * common >= words) return &language;
  }
  return nullptr;
}

bool Language::has_no_noun_ending(std::string_view word) const {
  const auto ends_it = [&](std::string_view ending) { return word.ends_with(ending); };
  return std::ranges::any_of(no_noun_endings_, ends_it) &&
         std::ranges::none_of(noun_endings_, ends_it);
}

std::vector<std::string> Language::with_plurals(std::string_view term) const {
  std::vector<std::string> forms{std::string(term)};
  const std::string_view last = term.substr(term.rfind(' ') + 1);
  // These rules know nothing of numbers, or of words in other scripts.
  if (last.size() < 2 || ((last.back() < 'a' || last.back() > 'z') && !last.ends_with("é"))) {
    return forms;
  }
  const auto replace = [&](std::string_view ending, std::string_view other) {
    if (!last.ends_with(ending)) return;
    forms.push_back(std::string(term.substr(0, term.size() - ending.size())).append(other));
  };
  if (!last.ends_with('s')) {
    replace("", "s");
  } else if (!last.ends_with("ss") && std::ranges::count(no_plurals_, last) == 0 &&
             (last.size() > 3 || std::ranges::count(short_plurals_, last) > 0)) {
    replace("s", "");
  }
  for (const std::vector<std::string>& endings : number_endings_) {
    replace(endings.front(), endings.back());
    replace(endings.back(), endings.front());
  }
  return forms;
}

std::vector<std::string> Language::default_negators() const {
  const std::vector<std::string_view> words = items("default negators");
  return {words.begin(), words.end()};
}

Negation Language::negation(std::vector<std::string> negators) const {
  if (std::ranges::count(negators, Negation::kAnyContraction) > 0) {
    negators.insert(negators.end(), kUsualContractions.begin(), kUsualContractions.end());
  }
  const std::vector<std::string_view> ends = items("negation ends");
  Negation negation{std::move(negators), {ends.begin(), ends.end()}, phrases("negation idioms")};
  for (std::size_t at = 0; at < kCueLists.size(); ++at) {
    for (std::vector<std::string>& words : phrases(kCueLists[at])) {
      negation.cues.push_back({std::move(words), static_cast<Cue>(at + 1)});
    }
  }
  for (const std::vector<std::string>& idiom : negation.idioms) {
    negation.cues.push_back({idiom, Cue::kIdiom});
  }
  for (std::size_t at = 0; at < kScopeLists.size(); ++at) {
    for (const std::string_view word : items(kScopeLists[at])) {
      negation.scope_words.emplace_back(word, static_cast<ScopeWord>(at + 1));
    }
  }
  return negation;
}

}  // namespace plaudit
