// A wish is too short for its language to be told by its look, so each clause goes to the language
// that knows most of its words. English has wishes.cpp. The others share a few rules:
//
//     ruhiges Zimmer       a quality of something general      ->  noise
//     lit confortable      a quality next to a thing           ->  bed
//     sin escaleras        "without" and a thing               ->  stairs, unwanted
//     靠近故宫              words that no list knows            ->  themselves
//
// Tested in tests/opinion/languages_test.cpp.
#include "opinion/foreign_wishes.h"

#include <algorithm>
#include <array>

#include "base/made_once.h"
#include "input/text_scan.h"
#include "opinion/topics.h"
#include "reader/reader.h"
#include "text/characters.h"
#include "topic/shared_topics.h"

namespace plaudit {
namespace {

using Part = Phrasebook::Part;
using PartKind = Phrasebook::Kind;

/// Their terms are mostly adjectives. Denied, one is still wished for: "not dirty".
constexpr std::array<std::string_view, 7> kQualities = {
    "cleanliness", "comfort", "durability", "noise", "price", "safety", "taste"};
/// Beside a quality or a denial, these only say where.
constexpr std::array<std::string_view, 6> kGeneralThings = {"apartment",     "app",     "location",
                                                            "neighbourhood", "product", "room"};
/// One wants to be near these, so a quality next to one is a wish of its own.
constexpr std::array<std::string_view, 9> kPlaces = {
    "airport", "beach", "bus", "metro", "shops", "sights", "train station", "tram", "transport"};

bool is_among(const Part& part, std::span<const std::string_view> topics) {
  return std::ranges::count(topics, part.topic) > 0;
}

/// The English rows of the shared topics, and the word list that knows English adjectives.
struct EnglishWishes {
  EnglishWishes() {
    const TopicTable& shared = shared_topics();
    table.topics = {};
    for (const TopicTable::Row& row : shared.rows()) {
      if (row.language != kInEnglish) continue;
      for (const std::uint32_t topic : row.topics) {
        table.topics.add(row.term, table.topics.add_topic(shared.name(topic)));
      }
    }
    table.first_loose_row = table.topics.rows().size();
    add_topic_rows(table.language.wishes_csv(), "wishes", table.language, {}, table.topics);
  }

  bool knows(std::string_view word) const {
    return table.language.kinds_of(word) != 0 || table.topics.find(word) != nullptr ||
           english_opinions().score(word).hits > 0;
  }

  WishTable table;
};

class ForeignWishReader {
 public:
  ForeignWishReader(std::string_view text, const Phrasebook& book, WishList& list)
      : text_(text), book_(book), list_(list) {}

  void read() {
    std::vector<Part> phrase;
    for (const Part& part : book_.read(text_)) {
      if (part.kind == PartKind::kAnd || has_joined_and(part)) {
        add_phrase(phrase);
        phrase.clear();
      }
      if (part.kind == PartKind::kAnd) continue;
      if (written(part.span).size() > kLongestWishWord) {
        list_.unread.emplace_back(written(part.span));
      } else if (part.kind == PartKind::kUnknown && !phrase.empty() &&
                 phrase.back().kind == part.kind &&
                 part.span.end - phrase.back().span.begin <= kLongestWishWord) {
        phrase.back().span.end = part.span.end;  // As in "Hyde Park".
      } else {
        phrase.push_back(part);
      }
    }
    add_phrase(phrase);
  }

 private:
  std::string_view written(Span span) const {
    return text_.substr(span.begin, span.end - span.begin);
  }

  /// Arabic joins its "and" to the next word.
  bool has_joined_and(const Part& part) const {
    constexpr std::string_view kArabicAnd = "و";
    if (!part.term.starts_with(kArabicAnd)) return false;
    const std::vector<Part> rest = book_.read(written(part.span).substr(kArabicAnd.size()));
    return rest.size() == 1 && rest[0].kind == part.kind;
  }

  static bool is_subject(const Part& part) {
    return part.kind == PartKind::kTopic || part.kind == PartKind::kUnknown;
  }

  /// The place of the "without" that denies this part, if nothing but filler stands between them.
  std::optional<std::size_t> denial_of(std::span<const Part> phrase, std::size_t at) const {
    const std::size_t step = book_.denies_afterwards() ? 1 : -1;
    for (at += step; at < phrase.size(); at += step) {
      if (phrase[at].kind == PartKind::kWithout) return at;
      if (is_subject(phrase[at]) || phrase[at].kind == PartKind::kPraise) break;
    }
    return std::nullopt;
  }

  /// Whether the part only describes another, or only says where.
  bool gives_way(std::span<const Part> phrase, std::size_t at) const {
    const auto is_beside = [&](const auto& holds) {
      return (at > 0 && holds(phrase[at - 1])) || (at + 1 < phrase.size() && holds(phrase[at + 1]));
    };
    const Part& own = phrase[at];
    if (own.kind == PartKind::kUnknown) {
      return is_beside([](const Part& other) { return other.kind == PartKind::kTopic; });
    }
    if (is_among(own, kGeneralThings)) {
      return !denial_of(phrase, at) && std::ranges::any_of(phrase, [](const Part& other) {
        return is_among(other, kQualities) || other.kind == PartKind::kWithout;
      });
    }
    return is_among(own, kQualities) && own.topic != "noise" &&
           !is_beside([](const Part& other) { return is_among(other, kGeneralThings); }) &&
           is_beside([](const Part& other) {
             return other.kind == PartKind::kTopic && !is_among(other, kQualities) &&
                    !is_among(other, kPlaces) && !is_fault_topic(other.topic);
           });
  }

  void add_phrase(std::span<const Part> phrase) {
    std::vector<std::size_t> subjects;
    for (std::size_t at = 0; at < phrase.size(); ++at) {
      if (is_subject(phrase[at]) && !gives_way(phrase, at)) subjects.push_back(at);
    }
    if (subjects.empty() && !phrase.empty()) {
      list_.unread.emplace_back(written({phrase.front().span.begin, phrase.back().span.end}));
    }
    for (const std::size_t at : subjects) {
      const Part& part = phrase[at];
      const std::size_t denial = denial_of(phrase, at).value_or(at);
      const bool is_unwanted =
          is_fault_topic(part.topic) || (denial != at && !is_among(part, kQualities));
      const Span span = subjects.size() == 1
                            ? Span{phrase.front().span.begin, phrase.back().span.end}
                            : Span{phrase[std::min(at, denial)].span.begin,
                                   phrase[std::max(at, denial)].span.end};
      list_.wishes.push_back({std::string(written(span)),
                              is_unwanted ? Wish::Aim::kAbsence : Wish::Aim::kPraise,
                              {sense_of(part)}});
    }
  }

  Wish::Sense sense_of(const Part& part) const {
    if (part.kind == PartKind::kTopic) {
      const TopicTable& english = made_once<EnglishWishes>().table.topics;
      return sense_of_topic(english, english.topic_named(part.topic).value());
    }
    constexpr std::size_t kMostWords = 10;
    std::vector<std::string> words;
    for (Word& word : split_words(written(part.span))) {
      if (words.size() < kMostWords) words.push_back(std::move(word.folded));
    }
    const std::string term = join_words(words);
    return {term, Language::english().with_plurals(term)};
  }

  std::string_view text_;
  const Phrasebook& book_;
  WishList& list_;
};

struct WishClause {
  Span span;
  std::size_t words = 0;
  std::array<std::size_t, kLanguageCount + 1> known{};  ///< Words, by language.
  LanguageNumber language = kInEnglish;

  std::string_view in(std::string_view text) const {
    return text.substr(span.begin, span.end - span.begin);
  }
};

/// With only their English words counted.
std::vector<WishClause> clauses_of(std::string_view text) {
  std::vector<WishClause> clauses;
  for (const Word& word : split_words(text)) {
    const std::size_t gap = clauses.empty() ? 0 : clauses.back().span.end;
    const std::string_view between = text.substr(gap, word.span.begin - gap);
    if (word.starts_clause || between.find_first_of("&+|") != std::string_view::npos) {
      clauses.push_back({word.span});
    }
    WishClause& clause = clauses.back();
    clause.span.end = word.span.end;
    ++clause.words;
    clause.known[kInEnglish] += made_once<EnglishWishes>().knows(word.folded) ? 1 : 0;
  }
  return clauses;
}

/// In a tie, as for "camera", the other clauses decide, then the look of the text, then English.
void choose_languages(std::string_view text, std::vector<WishClause>& clauses) {
  std::array<std::size_t, kLanguageCount + 1> known_in_all{};
  std::array<std::size_t, kLanguageCount + 1> unknown_to_english{};
  for (WishClause& clause : clauses) {
    known_in_all[kInEnglish] += clause.known[kInEnglish];
    for (LanguageNumber language = kInEnglish + 1; language <= kLanguageCount; ++language) {
      for (const Part& part : Phrasebook::of(language).read(clause.in(text))) {
        if (part.kind == PartKind::kUnknown) continue;
        clause.known.at(language) += part.word_count;
        const std::string_view written =
            clause.in(text).substr(part.span.begin, part.span.end - part.span.begin);
        if (!made_once<EnglishWishes>().knows(fold(written))) {
          unknown_to_english.at(language) += part.word_count;
        }
      }
      known_in_all.at(language) += clause.known.at(language);
    }
  }
  reader::Reader reader;
  const LanguageNumber look = tell_language(reader, {&text, 1});
  for (WishClause& clause : clauses) {
    const auto merit = [&](LanguageNumber language) {
      return std::tuple(clause.known.at(language), known_in_all.at(language), language == look);
    };
    const std::string_view own = clause.in(text);
    const bool looks_english = tell_language(reader, {&own, 1}) == kInEnglish;
    for (LanguageNumber language = kInEnglish + 1; language <= kLanguageCount; ++language) {
      // One word may be chance. "Personal trainer" is no German wish for staff, nor "chat" a French
      // one for cats.
      const bool is_chance = is_ascii(own) && unknown_to_english.at(language) < 2 &&
                             (looks_english || clause.known.at(language) < clause.words);
      if (!is_chance && merit(language) > merit(clause.language)) clause.language = language;
    }
  }
}

void keep_counted_terms(Wish::Sense& sense) {
  if (!sense.is_topic) return;
  const TopicTable& counted = shared_wish_topics();
  const std::uint32_t topic = counted.topic_named(sense.subject).value();
  std::erase_if(sense.terms, [&](const std::string& term) {
    const TopicTable::Row* row = counted.find(term, kInEnglish);
    return row == nullptr || std::ranges::count(row->topics, topic) == 0;
  });
}

}  // namespace

WishList read_wishes_in_any_language(std::string_view text) {
  std::vector<WishClause> clauses = clauses_of(text);
  if (std::ranges::any_of(clauses, [](const WishClause& clause) {
        return clause.known[kInEnglish] < clause.words;
      })) {
    choose_languages(text, clauses);
  }
  WishList list;
  for (auto clause = clauses.begin(); clause != clauses.end(); ++clause) {
    const std::size_t begin = clause->span.begin;
    // English clauses are read together, since a denial may run on from one to the next.
    while (clause->language == kInEnglish && clause + 1 != clauses.end() &&
           clause[1].language == kInEnglish) {
      ++clause;
    }
    const std::string_view own = text.substr(begin, clause->span.end - begin);
    if (clause->language == kInEnglish) {
      WishList read = read_wishes(own, made_once<EnglishWishes>().table, english_opinions());
      std::ranges::move(read.wishes, std::back_inserter(list.wishes));
      std::ranges::move(read.unread, std::back_inserter(list.unread));
    } else {
      ForeignWishReader(own, Phrasebook::of(clause->language), list).read();
    }
  }
  for (Wish& wish : list.wishes) {
    for (Wish::Sense& sense : wish.senses) keep_counted_terms(sense);
  }
  StringTable subjects;
  std::erase_if(list.wishes, [&](const Wish& wish) {
    const std::uint32_t count = subjects.size();
    return subjects.insert(wish.senses[0].subject) < count;
  });
  return list;
}

}  // namespace plaudit
