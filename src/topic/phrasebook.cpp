#include "topic/phrasebook.h"

#include <algorithm>
#include <array>

#include "base/made_once.h"
#include "base/split.h"
#include "input/text_scan.h"
#include "reader/reader.h"

namespace plaudit {
namespace {

struct PhrasebookFile {
  std::string_view name;
  std::string_view text;
};

constexpr std::array<PhrasebookFile, kLanguageCount> kPhrasebookFiles{{
#include "phrasebooks.inc"
}};

/// In the order of Phrasebook::Kind.
constexpr std::array<std::string_view, 8> kSections = {
    "[topics]", "[and]", "[without]", "[praise]", "[article]", "[is]", "[filler]", "[vague]"};

/// A term with this mark stands for itself after each of these: "the", "and", "with" and "for" join
/// the word in Arabic.
constexpr char kPrefixMark = '~';
constexpr std::array<std::string_view, 6> kArabicPrefixes = {"", "ال", "وال", "بال", "لل", "و"};

struct AllPhrasebooks {
  AllPhrasebooks() {
    all.reserve(kLanguageCount);
    for (LanguageNumber language = 1; language <= kLanguageCount; ++language) {
      all.emplace_back(language);
    }
  }

  std::vector<Phrasebook> all;
};

}  // namespace

std::string_view code_of(LanguageNumber language) {
  return kPhrasebookFiles.at(language - 1).name.substr(0, 2);
}

std::string_view phrasebook_text(LanguageNumber language) {
  return kPhrasebookFiles.at(language - 1).text;
}

LanguageNumber tell_language(reader::Reader& reader, std::span<const std::string_view> texts) {
  return language_with_code(reader.language_of(texts));
}

LanguageNumber language_with_code(std::string_view code) {
  for (LanguageNumber language = 1; language <= kLanguageCount; ++language) {
    if (code_of(language) == code) return language;
  }
  return kAnyLanguage;
}

bool is_opinion_alone(reader::Reader& reader, std::string_view word) {
  constexpr int kStrongStance = 40;
  reader::Review review;
  std::vector<reader::Clause> clauses;
  reader.read(word, reader::Heading::kNone, review, {}, &clauses);
  return !clauses.empty() && std::abs(clauses.front().stance) >= kStrongStance;
}

std::vector<Phrasebook::Entry> Phrasebook::entries_of(LanguageNumber language) {
  std::vector<Entry> entries;
  Entry entry;
  for (std::string_view line : split(phrasebook_text(language), '\n')) {
    if (line.starts_with('#')) continue;
    if (line.starts_with('[')) {
      entry = {static_cast<Kind>(std::ranges::find(kSections, line) - kSections.begin())};
      continue;
    }
    if (entry.kind == Kind::kTopic) {
      entry.topic = line.substr(0, line.find(':'));
      line.remove_prefix(std::min(line.size(), entry.topic.size() + 1));
    }
    for (const std::string_view term : split(line, ',')) {
      const bool takes_prefixes = trimmed(term).starts_with(kPrefixMark);
      for (const std::string_view prefix :
           std::span(kArabicPrefixes).first(takes_prefixes ? kArabicPrefixes.size() : 1)) {
        entry.term.assign(prefix).append(trimmed(term).substr(takes_prefixes ? 1 : 0));
        entries.push_back(entry);
      }
    }
  }
  std::ranges::stable_sort(entries, {}, &Entry::kind);
  return entries;
}

const Phrasebook& Phrasebook::of(LanguageNumber language) {
  return made_once<AllPhrasebooks>().all.at(language - 1);
}

Phrasebook::Phrasebook(LanguageNumber language)
    : language_(language), matcher_(take_distinct_terms()) {}

/// Fills `entries_`, which is made before the matcher.
std::vector<Term> Phrasebook::take_distinct_terms() {
  std::vector<Term> terms;
  StringTable keys;
  for (const Entry& entry : entries_of(language_)) {
    Term term = parse_term(entry.term).term.value();
    if (keys.insert(term.key()) < terms.size()) continue;
    terms.push_back(std::move(term));
    entries_.push_back(entry);
  }
  return terms;
}

std::vector<Phrasebook::Part> Phrasebook::read(std::string_view text) const {
  WordBuffer words(WordBuffer::Positions::kKeep);
  words.append(text);
  words.split();
  MatchScratch scratch;
  std::span<const Match> matches = matcher_.find(words, scratch);
  std::vector<Part> parts;
  for (std::uint32_t word = 0; word < words.size(); word += parts.back().word_count) {
    Part& part = parts.emplace_back();
    for (const Match& match : take_before(matches, word + 1)) {
      part = {entries_[match.term], {}, match.word_count};
    }
    part.span = {words.span(word).begin, words.span(word + part.word_count - 1).end};
    part.starts_clause = words.starts_clause(word);
  }
  return parts;
}

bool Phrasebook::denies_afterwards() const {
  const std::string_view code = code_of(language_);
  return code == "ja" || code == "ko" || code == "tr";
}

}  // namespace plaudit
