// As in things.cpp, each use of a word votes by its neighbours, but all that is known of them comes
// from a phrasebook:
//
//     der [Beamer] war toll      after an article, last in its phrase, and judged
//     une [petite] terrasse      after an article, but not last
//
// Tested in tests/opinion/languages_test.cpp.
#include "opinion/foreign_things.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <map>

#include "reader/reader.h"
#include "text/characters.h"

namespace plaudit {
namespace {

struct NounVotes {
  double uses = 0;
  double after_article = 0;
  double last_in_phrase = 0;
  double judged = 0;
  double capitals = 0;

  bool elects(bool capitalises_nouns) const {
    constexpr double kLeastUses = 3;
    // Shares of the uses.
    constexpr double kAfterArticle = 0.4;
    constexpr double kLastInPhrase = 0.5;
    constexpr double kJudged = 0.25;
    // In German a noun has a capital, and elsewhere only a name has.
    return uses >= kLeastUses && after_article >= kAfterArticle * uses &&
           last_in_phrase >= kLastInPhrase * uses && judged >= kJudged * uses &&
           (2 * capitals > uses) == capitalises_nouns;
  }
};

}  // namespace

std::vector<std::string> find_foreign_things(const TextSample& texts, LanguageNumber language,
                                             const Heartbeat& heartbeat) {
  using enum Phrasebook::Kind;
  constexpr std::size_t kShortestNoun = 4;  // In code points.
  constexpr std::size_t kMostNouns = 500;
  constexpr std::uint64_t kMostCopiesCounted = 5;
  if (texts.by_hash.empty() || phrasebook_text(language).find("[article]") == std::string::npos) {
    return {};
  }
  std::map<std::string, NounVotes> votes;
  for (const auto& [hash, text] : texts.by_hash) {
    heartbeat.beat();
    const std::vector<Phrasebook::Part> parts = Phrasebook::of(language).read(text.text);
    const auto copies = static_cast<double>(std::min(text.copies, kMostCopiesCounted));
    for (std::size_t at = 0; at < parts.size(); ++at) {
      if (parts[at].kind != kUnknown) continue;
      const auto [begin, end] = parts[at].span;
      const std::vector<Word> words = split_words(text.text.substr(begin, end - begin));
      const char32_t initial = read_character(text.text, begin).code;
      if (words.size() != 1 || u_isalpha(initial) == 0) continue;
      // The edge of a clause is as good as an "and".
      const auto before = parts[at].starts_clause ? kAnd : parts[at - 1].kind;
      const auto after =
          at + 1 == parts.size() || parts[at + 1].starts_clause ? kAnd : parts[at + 1].kind;
      NounVotes& own = votes[words[0].folded];
      own.uses += copies;
      own.after_article += before == kArticle ? copies : 0;
      own.last_in_phrase += after != kUnknown && after != kTopic && after != kVague ? copies : 0;
      own.judged += before == kPraise || after == kPraise || after == kIs ? copies : 0;
      own.capitals += u_isupper(initial) != 0 ? copies : 0;
    }
  }
  reader::Reader reader;
  std::vector<std::string> nouns;
  for (const auto& [word, own] : votes) {
    if (own.elects(code_of(language) == "de") && count_code_points(word) >= kShortestNoun &&
        !is_opinion_alone(reader, word)) {
      nouns.push_back(word);
    }
  }
  std::ranges::stable_sort(nouns, std::greater(),
                           [&](const std::string& noun) { return votes[noun].uses; });
  nouns.resize(std::min(nouns.size(), kMostNouns));
  return nouns;
}

}  // namespace plaudit
