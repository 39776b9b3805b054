#include "screen/surroundings.h"

#include <unicode/uscript.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/split.h"
#include "input/text_scan.h"
#include "text/characters.h"

namespace plaudit {
namespace {

#include "screening_words.inc"

using WordSet = std::set<std::string, std::less<>>;

/// Folded, with a space between words.
std::string folded_phrase(std::string_view text) {
  std::string phrase;
  for (const Word& word : split_words(text)) phrase += (phrase.empty() ? "" : " ") + word.folded;
  return phrase;
}

struct ScreeningWords {
  struct Language {
    WordSet common;
    WordSet ordinary;
  };

  ScreeningWords() {
    std::map<std::string_view, std::map<std::string_view, WordSet>> classes;
    std::string_view language;
    std::string_view name;
    for (const std::string_view line : split(kScreeningWords, '\n')) {
      if (line.starts_with('#')) continue;
      for (const std::string_view word : split(line, ' ')) {
        if (word.starts_with('[')) {
          language = word;
        } else if (word.ends_with(':')) {
          name = word.substr(0, word.size() - 1);
        } else {
          classes[language][name].insert(folded_phrase(word));
        }
      }
    }
    english = std::move(classes.extract("[en]").mapped());
    for (auto& [code, own] : classes) {
      others.push_back({std::move(own["common"]), std::move(own["ordinary"])});
    }
  }

  std::map<std::string_view, WordSet> english;
  std::vector<Language> others;
};

const ScreeningWords& screening_words() {
  static const ScreeningWords words;
  return words;
}

bool is_a(std::string_view english_class, std::string_view word) {
  return screening_words().english.at(english_class).contains(word);
}

/// The words on one side of a hit, nearest first. Word::starts_clause says whether a clause ends
/// between that word and the one nearer.
using Side = std::vector<Word>;

constexpr std::size_t kBytesAround = 120;

// The hit's own words are split too, since they tell whether a clause ends beside it.
Side words_before(std::string_view text, Span hit) {
  const std::size_t start = hit.begin - std::min(hit.begin, kBytesAround);
  Side words = split_words(text.substr(start, hit.end - start));
  std::ranges::reverse(words);
  for (std::size_t i = words.size(); i-- > 1;) words[i].starts_clause = words[i - 1].starts_clause;
  std::erase_if(words, [&](const Word& word) { return start + word.span.end > hit.begin; });
  return words;
}

Side words_after(std::string_view text, Span hit) {
  Side words = split_words(text.substr(hit.begin, hit.end - hit.begin + kBytesAround));
  for (Word& word : words) word.span = {hit.begin + word.span.begin, hit.begin + word.span.end};
  std::erase_if(words, [&](const Word& word) { return word.span.begin < hit.end; });
  return words;
}

Side within_clause(Side words) {
  words.erase(std::ranges::find(words, true, &Word::starts_clause), words.end());
  return words;
}

bool is_amid(const ScreeningWords::Language& language, const Side& before, const Side& after) {
  constexpr std::size_t kNear = 3;
  constexpr std::size_t kFar = 8;
  constexpr int kForeignForEachEnglish = 2;
  int lead = 0;
  bool has_foreign_neighbour = false;
  for (const Side* side : {&before, &after}) {
    bool is_in_clause = true;
    for (std::size_t i = 0; i < std::min(side->size(), kFar); ++i) {
      const Word& word = (*side)[i];
      is_in_clause = is_in_clause && !word.starts_clause;
      const bool is_english = is_a("common", word.folded);
      if (is_english == language.common.contains(word.folded)) continue;
      const bool is_neighbour = i < kNear && is_in_clause;
      if (is_english && (is_neighbour || i == 0)) return false;
      has_foreign_neighbour = has_foreign_neighbour || is_neighbour;
      lead += is_english ? -kForeignForEachEnglish : 1;
    }
  }
  return has_foreign_neighbour && lead > 0;
}

bool is_person(std::string_view word) {
  return is_a("person", word) ||
         (word.ends_with('s') && is_a("person", word.substr(0, word.size() - 1)));
}

/// How many words name a person at the start: "him", "the night manager". 0 if none do.
std::size_t count_person_words(const Side& words) {
  constexpr std::size_t kLongestName = 5;
  if (words.empty()) return 0;
  bool has_only_determiners = is_a("determiner", words[0].folded);
  for (std::size_t i = 1;
       is_a("determiner", words[0].folded) && i < std::min(words.size(), kLongestName); ++i) {
    const std::string& word = words[i].folded;
    if (is_person(word) || is_a("pronoun", word)) return i + 1;
    // "all of the staff"
    has_only_determiners = has_only_determiners && (word == "of" || is_a("determiner", word));
    if (!has_only_determiners && is_a("link", word)) break;
  }
  return is_a("pronoun", words[0].folded) || is_person(words[0].folded) ? 1 : 0;
}

/// "I am really going to", "gonna", "we will come back and".
bool shows_intent(const Side& words) {
  constexpr std::size_t kLongestErrand = 8;
  const auto is_helper = [](const Word& word) {
    return is_a("helper", word.folded) || word.folded.ends_with("ly");
  };
  const auto is_intent = [](const Word& word) { return is_a("intent", word.folded); };
  auto at = std::find_if_not(words.begin(), words.end(), is_helper);
  if (at != words.end() && at->folded == "and") {
    at = std::find_if(at, at + std::min<std::ptrdiff_t>(words.end() - at, kLongestErrand),
                      is_intent);
    if (at != words.begin() && is_a("negator", at[-1].folded)) return false;
  }
  if (at == words.end() || !is_intent(*at)) return false;
  for (; at != words.end(); ++at) {
    if (is_a("speaker", at->folded)) return true;
    if (!is_helper(*at) && !is_intent(*at)) return false;
  }
  return true;
}

}  // namespace

bool is_ordinary_abroad(std::string_view text, Span hit) {
  constexpr std::size_t kLongestOrdinary = 32;
  if (hit.end - hit.begin > kLongestOrdinary) return false;
  const std::string word = folded_phrase(text.substr(hit.begin, hit.end - hit.begin));
  return std::ranges::any_of(screening_words().others, [&](const auto& language) {
    return language.ordinary.contains(word) &&
           is_amid(language, words_before(text, hit), words_after(text, hit));
  });
}

bool is_chance_likeness(std::string_view term, std::string_view hit) {
  constexpr std::size_t kLongestShortWord = 5;
  if (is_ascii(term)) return false;
  const std::string written = folded_phrase(hit);
  bool has_any = false;
  bool lacks_accent = false;
  for (const Word& word : split_words(term)) {
    const std::string_view own = word.folded;
    if (count_code_points(own) > kLongestShortWord) return false;
    for (std::size_t at = 0; at < own.size(); at += read_code_point(own, at).length) {
      const auto [code, length] = read_code_point(own, at);
      const bool has_it = written.find(own.substr(at, length)) != std::string::npos;
      has_any = has_any || has_it;
      lacks_accent =
          lacks_accent || (length > 1 && !has_it &&
                           uscript_hasScript(static_cast<UChar32>(code), USCRIPT_LATIN) != 0);
    }
  }
  return !has_any || lacks_accent;
}

std::optional<std::size_t> end_of_threat(std::string_view text, Span verb) {
  const Side after = within_clause(words_after(text, verb));
  const std::size_t count = count_person_words(after);
  if (count == 0 || !shows_intent(within_clause(words_before(text, verb)))) return std::nullopt;
  std::string sequel = folded_phrase(text.substr(verb.begin, verb.end - verb.begin));
  for (std::size_t i = count; i < std::min(after.size(), count + 2); ++i) {
    if (is_a("harmless", sequel += ' ' + after[i].folded)) return std::nullopt;
  }
  return after[count - 1].span.end;
}

}  // namespace plaudit
