#include "topic/mention_finder.h"

#include <algorithm>
#include <bitset>

namespace plaudit {
namespace {

/// Reviews in any language say "check-in" and "breakfast". But where the alphabet is the same, a
/// short English term is too often a word of their own, as "lag" is in German.
bool may_borrow(LanguageNumber language, std::string_view english_term) {
  constexpr std::array<std::string_view, 5> kOtherScripts = {"ar", "ja", "ko", "ru", "zh"};
  constexpr std::size_t kShortestLoan = 6;
  return english_term.size() >= kShortestLoan ||
         std::ranges::count(kOtherScripts, code_of(language)) > 0;
}

/// Tells the mentions in one review that only repeat the name of its entity.
class OwnName {
 public:
  OwnName(std::span<const std::string> name, const WordBuffer& words, std::uint32_t first_word,
          std::uint32_t end_word)
      : name_(name), words_(words), first_word_(first_word), end_word_(end_word) {}

  /// The guests of the Garden Court may well speak of its garden, so a known term must stand in the
  /// whole name. A discovered word was most likely discovered because it is in the name.
  bool holds(const Match& mention, bool is_discovered) const {
    for (std::uint32_t at = 0; at < name_.size(); ++at) {
      if (name_[at] != words_[mention.first_word]) continue;
      if (is_discovered && spells(name_.subspan(at).first(
                                      std::min<std::size_t>(mention.word_count, name_.size() - at)),
                                  mention.first_word)) {
        return at + mention.word_count <= name_.size();
      }
      if (name_.size() > mention.word_count && mention.first_word >= first_word_ + at &&
          spells(name_, mention.first_word - at)) {
        return true;
      }
    }
    return false;
  }

 private:
  bool spells(std::span<const std::string> some, std::uint32_t word) const {
    return word + some.size() <= end_word_ &&
           std::ranges::all_of(some, [&](const std::string& own) { return own == words_[word++]; });
  }

  std::span<const std::string> name_;
  const WordBuffer& words_;
  std::uint32_t first_word_;
  std::uint32_t end_word_;
};

std::span<const std::string> words_of_name(std::string_view id, MentionFinder::Scratch& scratch) {
  constexpr std::size_t kLongestNameBytes = 100;
  if (id != scratch.id) {
    scratch.id = id;
    scratch.name.clear();
    for (Word& word : split_words(id.size() <= kLongestNameBytes ? id : "")) {
      scratch.name.push_back(std::move(word.folded));
    }
  }
  return scratch.name;
}

}  // namespace

MentionFinder::MentionFinder(std::vector<TopicTable::Row> rows)
    : rows_(std::move(rows)),
      has_languages_(std::ranges::any_of(
          rows_, [](const TopicTable::Row& row) { return row.language != kAnyLanguage; })) {}

const MentionFinder::Compiled& MentionFinder::compiled(LanguageNumber language) const {
  Compiled& own = by_language_.at(language);
  std::call_once(own.once, [&] {
    std::vector<Term> terms;
    StringTable taken;
    const auto take_rows_of = [&](LanguageNumber source) {
      for (std::uint32_t at = 0; at < rows_.size(); ++at) {
        const TopicTable::Row& row = rows_[at];
        const bool is_loan = source == kInEnglish && language != kInEnglish;
        if (row.language != source || (is_loan && !may_borrow(language, row.term)) ||
            taken.insert(row.term) < terms.size()) {
          continue;
        }
        terms.push_back(term_of_row(row));
        own.rows.push_back(at);
      }
    };
    // Of rows with the same term, the first wins.
    for (const LanguageNumber source : {kAnyLanguage, language, kInEnglish}) take_rows_of(source);
    own.matcher.emplace(std::move(terms));
  });
  return own;
}

std::span<const Match> MentionFinder::find(const Batch& batch, const WordBuffer& words,
                                           std::size_t first, std::size_t end,
                                           Scratch& scratch) const {
  std::vector<Match>& mentions = scratch.mentions;
  mentions.clear();
  scratch.languages.clear();
  // A term with no topic is there only to hide a shorter one, so the model is spared it.
  if (!has_languages_) {
    const Compiled& own = compiled(kInEnglish);
    for (Match mention : own.matcher->find(words, scratch.matches)) {
      mention.term = own.rows[mention.term];
      if (!rows_[mention.term].topics.empty()) mentions.push_back(mention);
    }
    return mentions;
  }

  if (!scratch.reader) scratch.reader.emplace();
  std::bitset<kLanguageCount + 1> is_present;
  for (std::size_t review = first; review < end; ++review) {
    const LanguageNumber told = !batch.findings.empty()
                                    ? language_with_code(batch.findings[review].language)
                                    : tell_language(*scratch.reader, batch.texts_of(review));
    is_present.set(scratch.languages.emplace_back(std::max(told, kInEnglish)));
  }
  for (LanguageNumber language = 1; language <= kLanguageCount; ++language) {
    if (!is_present[language]) continue;
    const Compiled& own = compiled(language);
    std::span<const Match> rest = own.matcher->find(words, scratch.matches);
    for (std::size_t at = 0; at < end - first; ++at) {
      const std::uint32_t end_word = words.first_word((at + 1) * batch.text_columns);
      const std::span<const Match> found = take_before(rest, end_word);
      if (scratch.languages[at] != language || found.empty()) continue;
      const OwnName name(words_of_name(batch.ids[first + at], scratch), words,
                         words.first_word(at * batch.text_columns), end_word);
      for (Match mention : found) {
        mention.term = own.rows[mention.term];
        const TopicTable::Row& row = rows_[mention.term];
        if (!row.topics.empty() && !name.holds(mention, row.is_discovered)) {
          mentions.push_back(mention);
        }
      }
    }
  }
  if (is_present.count() > 1) std::ranges::sort(mentions, {}, &Match::first_word);
  return mentions;
}

}  // namespace plaudit
