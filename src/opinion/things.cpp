// Which words are things? There is no tagger here. Each use of a word votes, by its neighbours, on
// whether it is a noun, and the few wrong votes drown among the many:
//
//     the [zipper] broke      [breakfast] was cold      for nouns
//     we [booked] it          very [narrow]             against
//
// Two words make one thing if one of them is mostly used in that pair: "ice machine". In a
// registered Language the neighbours come from its lists. In others the articles are found by their
// habits: they are common, start clauses and never end one. Where nouns have capitals, as in
// German, those decide. Tested in tests/opinion/topics_test.cpp.
#include "opinion/things.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <unordered_map>

#include "opinion/foreign_things.h"
#include "opinion/topics.h"
#include "reader/reader.h"
#include "text/characters.h"
#include "topic/shared_topics.h"

namespace plaudit {
namespace {

constexpr std::size_t kMostThings = 5000;
/// More copies of one text than this tell nothing more of its words.
constexpr std::uint64_t kMostCopies = 5;
/// A thing must occur once in a tiny sample, twice in a small one, and otherwise three times.
constexpr double kWordsOfTinySample = 300;
constexpr double kWordsOfSmallSample = 100'000;
constexpr std::size_t kShortestThing = 3;  // In code points.

// Shares of a word's uses.
constexpr double kLeastJudged = 0.1;
constexpr double kNounVotes = 0.3;
constexpr double kNounVotesDespiteEnding = 0.8;
constexpr double kCapitalsOfName = 0.7;         // Not counting those that start a clause.
constexpr double kPairsOfWord = 0.5;            // From here on, the pair is the thing.
constexpr double kVotesAgainstFirstWord = 0.1;  // With more, it is an adjective or a verb.

// For a language with no lists: shares of all the words of the sample.
constexpr double kArticlesInText = 0.05;  // With fewer, the language has none.
constexpr double kCapitalsIfNounsHaveThem = 0.15;
constexpr double kUsesOfFunctionWord = 0.002;
constexpr double kUsesOfFunctionLetter = 0.025;  // In a script without spaces.
// Likewise: shares of a word's or a pair's uses. "Ends" and "starts" are of clauses.
constexpr double kEndsOfFunctionWord = 0.03;
constexpr double kStartsOfArticle = 0.05;
constexpr double kOpinionsAfterArticle = 0.2;  // With more, it is a word such as "very".
constexpr double kEndsOfNoun = 0.02;
constexpr double kEndsOfNounAgainstUsual = 0.35;
constexpr double kPairsOfRarerLetter = 0.3;
constexpr double kPairsOfCommonerLetter = 0.05;
constexpr double kEndsOfLetterPair = 0.04;
constexpr std::size_t kLongestFunctionWord = 3;  // In code points.

struct WordUse {
  std::uint32_t word;
  std::uint8_t copies;
  bool starts_clause;
  bool has_capital;
  bool in_opinion = false;
};

struct WordFacts {
  unsigned kinds = 0;  ///< WordKinds.
  bool is_lone_letter = false;
  double uses = 0;
  double as_opinion = 0;
  double starts = 0;
  double ends = 0;
  double inner_capitals = 0;
  double before_opinion = 0;
  double for_noun = 0;
  double against_noun = 0;
  double judged = 0;  ///< Its uses as in "great X" or "X was very good".

  bool is_opinion() const { return 2 * as_opinion > uses; }
  /// It can be part of a thing's name.
  bool is_content() const { return (kinds & kFunctionWord) == 0 && !is_opinion(); }
};

struct PairFacts {
  double uses = 0;
  double ends = 0;
};

struct Thing {
  std::string term;
  double uses;
};

template <class Visit>
void for_each_text(const ReviewSample& sample, Visit&& visit) {
  for (const TextSample* part : {&sample.chosen, &sample.others}) {
    for (const auto& [hash, text] : part->by_hash) visit(text);
  }
}

class ThingFinder {
 public:
  ThingFinder(const ReviewSample& sample, const OpinionModel& model, const Language* language,
              const Heartbeat& heartbeat)
      : language_(language) {
    read(sample, model, heartbeat);
    classify_words();
    for (std::size_t at = 0; at < uses_.size(); ++at) {
      heartbeat.beat();
      vote(at);
    }
  }

  bool is_thing(std::string_view word) const {
    return words_.find(word) != StringTable::kAbsent && is_thing(words_.find(word));
  }

  /// 0 for a form that is another word, as "tight" is beside "tights"; otherwise 1 more than its
  /// uses.
  double weight_as_form(std::string_view form) const {
    const std::uint32_t word = words_.find(form);
    if (word == StringTable::kAbsent) return has_lists() && language_->kinds_of(form) != 0 ? 0 : 1;
    const WordFacts& facts = facts_[word];
    return facts.is_content() && !is_a(&facts, kVague) && facts.against_noun <= facts.for_noun
               ? 1 + facts.uses
               : 0;
  }

  /// Commonest first.
  std::vector<Thing> things(Things wanted) const {
    const double least = all_.uses < kWordsOfTinySample    ? 1
                         : all_.uses < kWordsOfSmallSample ? 2
                                                           : 3;
    std::vector<Thing> found;
    for (std::uint32_t word = 0; word < words_.size(); ++word) {
      const bool is_wanted =
          wanted == Things::kAll ||
          (facts_[word].judged >= kLeastJudged * facts_[word].uses && !is_name(word));
      if (facts_[word].uses >= least && is_wanted && is_thing(word)) {
        found.push_back({std::string(words_[word]), facts_[word].uses});
      }
    }
    for (const auto& [key, pair] : pairs_) {
      const double uses = pair.uses;
      const auto first = static_cast<std::uint32_t>(key >> 32);
      const auto second = static_cast<std::uint32_t>(key);
      const bool is_wanted = wanted == Things::kAll ||
                             (facts_[second].judged >= kLeastJudged * uses && !is_name(first));
      if (uses > least && is_wanted && is_one_thing(first, second, pair)) {
        found.push_back(
            {join_words(std::array{std::string(words_[first]), std::string(words_[second])}),
             uses});
      }
    }
    std::ranges::sort(found, [](const Thing& a, const Thing& b) {
      return std::tie(b.uses, a.term) < std::tie(a.uses, b.term);
    });
    found.resize(std::min(found.size(), kMostThings));
    return found;
  }

 private:
  bool has_lists() const { return language_ != nullptr; }

  void read(const ReviewSample& sample, const OpinionModel& model, const Heartbeat& heartbeat) {
    WordBuffer buffer(WordBuffer::Positions::kKeep);
    Batch batch{.ids = {""}, .texts = {""}};
    Judgement judgement;
    for_each_text(sample, [&](const TextSample::Text& text) {
      buffer.clear();
      buffer.append(text.text);
      buffer.split();
      const std::size_t first = uses_.size();
      const auto copies = static_cast<std::uint8_t>(std::min(text.copies, kMostCopies));
      for (std::uint32_t at = 0; at < buffer.size(); ++at) {
        heartbeat.beat();
        const bool has_capital =
            u_isupper(read_character(text.text, buffer.span(at).begin).code) != 0;
        uses_.push_back({words_.insert(StringTable::Key::padded(buffer[at])), copies,
                         buffer.starts_clause(at), has_capital});
      }
      facts_.resize(words_.size());
      batch.texts[0] = text.text;
      model.for_each_review({batch, buffer, 0, 1}, judgement, [&](const JudgedReview& review) {
        for (const auto& [hit, points] : review.opinions) {
          if (points == 0) continue;
          const bool is_one_word = hit.word_count == 1 || is_lone_letter(buffer[hit.first_word]);
          for (std::uint32_t at = hit.first_word; at < hit.end_word(); ++at) {
            uses_[first + at].in_opinion = true;
            if (is_one_word) facts_[uses_[first + at].word].as_opinion += copies;
          }
        }
      });
    });
    for (std::size_t at = 0; at < uses_.size(); ++at) {
      const WordUse& use = uses_[at];
      for (WordFacts* facts : {&facts_[use.word], &all_}) {
        facts->uses += use.copies;
        facts->starts += use.starts_clause ? use.copies : 0;
        facts->ends += ends_clause(at) ? use.copies : 0;
        facts->inner_capitals += use.has_capital && !use.starts_clause ? use.copies : 0;
      }
    }
  }

  static bool is_lone_letter(std::string_view word) {
    return CharacterTraits::of(read_code_point(word, 0).code).kind() == CharacterKind::kLoneLetter;
  }

  bool ends_clause(std::size_t at) const {
    return at + 1 == uses_.size() || uses_[at + 1].starts_clause;
  }

  void classify_words() {
    for (std::size_t at = 0; !has_lists() && at < uses_.size(); ++at) {
      if (ends_clause(at) || !facts_[uses_[at + 1].word].is_opinion()) continue;
      facts_[uses_[at].word].before_opinion += uses_[at].copies;
    }
    double articles = 0;
    for (std::uint32_t word = 0; word < words_.size(); ++word) {
      WordFacts& facts = facts_[word];
      facts.is_lone_letter = is_lone_letter(words_[word]);
      facts.kinds = has_lists() ? language_->kinds_of(words_[word]) : kinds_by_habit(word);
      if (u_isalpha(read_code_point(words_[word], 0).code) == 0) facts.kinds |= kOtherFunctionWord;
      if ((facts.kinds & kDeterminer) != 0) articles += facts.uses;
    }
    has_articles_ = articles > kArticlesInText * all_.uses;
    capitalises_nouns_ =
        !has_lists() && all_.inner_capitals > kCapitalsIfNounsHaveThem * (all_.uses - all_.starts);
  }

  unsigned kinds_by_habit(std::uint32_t word) const {
    const WordFacts& facts = facts_[word];
    if (facts.is_lone_letter) {
      return facts.uses > kUsesOfFunctionLetter * all_.uses ? unsigned{kOtherFunctionWord} : 0;
    }
    const bool is_short = count_code_points(words_[word]) <= kLongestFunctionWord;
    if (2 * facts.inner_capitals > facts.uses - facts.starts && !is_short) return 0;
    if (!is_short || facts.uses < kUsesOfFunctionWord * all_.uses ||
        facts.ends > kEndsOfFunctionWord * facts.uses) {
      return 0;
    }
    return facts.starts > kStartsOfArticle * facts.uses &&
                   facts.before_opinion < kOpinionsAfterArticle * facts.uses
               ? kDeterminer
               : kOtherFunctionWord;
  }

  /// Null at the start of a clause.
  const WordFacts* before(std::size_t at) const {
    return uses_[at].starts_clause ? nullptr : &facts_[uses_[at - 1].word];
  }
  static bool is_a(const WordFacts* word, unsigned kinds) {
    return word != nullptr && (word->kinds & kinds) != 0;
  }

  bool opens_noun_phrase(std::size_t at) const {
    const WordFacts* previous = before(at);
    if (!has_lists()) return is_a(previous, kDeterminer);
    if (previous == nullptr) {
      return !uses_[at].in_opinion && !ends_clause(at) &&
             !is_a(&facts_[uses_[at + 1].word], kDeterminer);
    }
    if (is_a(previous, kBe)) {
      return is_a(before(at - 1), kExistential);
    }
    return is_a(previous, kDeterminer | kPreposition | kHave | kNegativeArticle) ||
           (previous->is_opinion() && !is_a(previous, kFunctionWord));
  }

  bool is_judged(std::size_t at) const {
    constexpr std::size_t kReach = 4;
    if (uses_[at].in_opinion ||
        (before(at) != nullptr && uses_[at - 1].in_opinion && !is_a(before(at), kFunctionWord))) {
      return true;
    }
    if (has_lists() && (ends_clause(at) || !is_a(&facts_[uses_[at + 1].word], kBe))) return false;
    for (std::size_t next = at + 1; next <= at + kReach && !ends_clause(next - 1); ++next) {
      if (uses_[next].in_opinion) return true;
    }
    return false;
  }

  void vote(std::size_t at) {
    WordFacts& own = facts_[uses_[at].word];
    if (!own.is_content()) return;
    const double copies = uses_[at].copies;
    const WordFacts* previous = before(at);
    const WordFacts* next = ends_clause(at) ? nullptr : &facts_[uses_[at + 1].word];
    const bool is_last = !has_lists() || next == nullptr || !next->is_content();
    const bool follows_content = previous != nullptr && previous->is_content();

    if (is_last && is_judged(at)) own.judged += copies;
    if (is_a(next, kBe) || (is_last && opens_noun_phrase(at))) {
      own.for_noun += copies;
    } else if (is_a(previous, kBeforeVerb | kDegree | kBe)) {
      own.against_noun += copies;
    } else if (has_lists() && is_last && follows_content && opens_noun_phrase(at - 1)) {
      own.for_noun += copies / 2;
    }
    if (follows_content &&
        (has_lists() ? is_last : own.is_lone_letter && previous->is_lone_letter)) {
      PairFacts& pair = pairs_[std::uint64_t{uses_[at - 1].word} << 32 | uses_[at].word];
      pair.uses += copies;
      pair.ends += ends_clause(at) ? copies : 0;
    }
  }

  /// Of a street, a neighbour or a waiter.
  bool is_name(std::uint32_t word) const {
    return !capitalises_nouns_ && facts_[word].inner_capitals >
                                      kCapitalsOfName * (facts_[word].uses - facts_[word].starts);
  }

  bool is_noun(std::uint32_t word) const {
    const WordFacts& facts = facts_[word];
    if (has_lists()) {
      const double least =
          language_->has_no_noun_ending(words_[word]) ? kNounVotesDespiteEnding : kNounVotes;
      return facts.for_noun >= least * facts.uses && facts.for_noun >= 2 * facts.against_noun;
    }
    if (capitalises_nouns_) return 2 * facts.inner_capitals > facts.uses - facts.starts;
    if (has_articles_) {
      return facts.for_noun >= kNounVotes * facts.uses && facts.ends > kEndsOfNoun * facts.uses;
    }
    return facts.ends * all_.uses >= kEndsOfNounAgainstUsual * all_.ends * facts.uses;
  }

  bool is_thing(std::uint32_t word) const {
    const WordFacts& facts = facts_[word];
    // A lexicon that was learned from ratings may hold nouns such as "Frühstück".
    const bool may_be_thing = facts.is_content() || (capitalises_nouns_ && facts.kinds == 0);
    return may_be_thing && !is_a(&facts, kVague) && !facts.is_lone_letter &&
           count_code_points(words_[word]) >= kShortestThing && is_noun(word);
  }

  bool is_one_thing(std::uint32_t first, std::uint32_t second, const PairFacts& pair) const {
    const auto [uses, ends] = pair;
    const WordFacts& left = facts_[first];
    const WordFacts& right = facts_[second];
    if (left.is_lone_letter) {
      // Words such as "very" and "but" hardly ever end a clause.
      return uses >= kPairsOfRarerLetter * std::min(left.uses, right.uses) &&
             uses >= kPairsOfCommonerLetter * std::max(left.uses, right.uses) &&
             ends >= kEndsOfLetterPair * uses;
    }
    if (is_a(&left, kVague) && !is_thing(second)) return false;
    return is_noun(second) && uses >= kPairsOfWord * (is_thing(second) ? right.uses : left.uses) &&
           left.against_noun < kVotesAgainstFirstWord * left.uses;
  }

  const Language* language_;  // Null if the kinds of words must be told by their habits.
  bool has_articles_ = false;
  bool capitalises_nouns_ = false;
  StringTable words_;
  std::vector<WordUse> uses_;
  std::vector<WordFacts> facts_;
  WordFacts all_;
  std::unordered_map<std::uint64_t, PairFacts> pairs_;
};

constexpr double kFarMoreOften = 50;

/// A course has material, but no fabric.
void name_as_reviews_do(const ThingFinder& finder, TopicTable& table) {
  std::vector<double> to_beat;
  for (std::uint32_t topic = 0; topic < table.topic_count(); ++topic) {
    const std::string_view name = table.name(topic);
    const bool is_counted =
        name.find_first_of(" -") == std::string_view::npos && finder.weight_as_form(name) > 0;
    to_beat.push_back(is_counted ? kFarMoreOften * finder.weight_as_form(name)
                                 : std::numeric_limits<double>::max());
  }
  for (const auto& [term, topics, language, is_discovered] : table.rows()) {
    if (finder.weight_as_form(term) <= to_beat[topics[0]] || !finder.is_thing(term)) continue;
    to_beat[topics[0]] = finder.weight_as_form(term);
    table.rename(topics[0], term);
  }
}

/// Gives a topic to each of the things that the table lacks in this language.
void add_things(const ThingFinder& finder, const std::vector<Thing>& things, const Language& rules,
                LanguageNumber language, TopicTable& table) {
  const auto has = [&](const std::string& term) {
    return table.find(term) != nullptr || table.find(term, language) != nullptr;
  };
  std::vector<std::string> stems;
  for (const TopicTable::Row& row : table.rows()) {
    if (row.language != kAnyLanguage || !row.term.ends_with('*')) continue;
    stems.push_back(row.term.substr(0, row.term.size() - 1));
  }
  for (const Thing& thing : things) {
    const auto is_its_stem = [&](const std::string& stem) { return thing.term.starts_with(stem); };
    if (has(thing.term) || std::ranges::any_of(stems, is_its_stem)) continue;
    std::vector<std::string> forms = rules.with_plurals(thing.term);
    std::erase_if(forms, [&](const std::string& form) {
      return form != thing.term && (has(form) || finder.weight_as_form(form) == 0);
    });
    const std::uint32_t topic = table.add_topic(std::ranges::max(
        forms, {}, [&](const std::string& form) { return finder.weight_as_form(form); }));
    for (const std::string& form : forms) {
      table.add(form, topic, language).is_discovered = language != kAnyLanguage;
    }
  }
}

/// For the reader. Each language's things are found among its own reviews.
TopicTable find_shared_topics(const ReviewSample& sample, Things wanted,
                              std::optional<TopicTable> own, const Heartbeat& heartbeat) {
  std::array<ReviewSample, kLanguageCount + 1> by_language;
  reader::Reader reader;
  std::uint64_t number = 0;
  for_each_text(sample, [&](const TextSample::Text& text) {
    heartbeat.beat();
    const std::string_view words = text.text;
    by_language.at(tell_language(reader, {&words, 1})).others.by_hash.emplace(number++, text);
  });

  const Language& english = Language::english();
  const ThingFinder finder(by_language[kInEnglish], english_opinions().model(), &english,
                           heartbeat);
  TopicTable table = own ? std::move(*own) : TopicTable(shared_topics());
  std::vector<Thing> things = finder.things(wanted);
  // That a hotel is praised is no topic.
  std::erase_if(things,
                [&](const Thing& thing) { return (english.kinds_of(thing.term) & kGeneral) != 0; });
  add_things(finder, things, english, kInEnglish, table);
  for (LanguageNumber language = kInEnglish + 1; language <= kLanguageCount; ++language) {
    std::vector<Thing> nouns;
    for (std::string& noun :
         find_foreign_things(by_language.at(language).others, language, heartbeat)) {
      nouns.push_back({std::move(noun)});
    }
    if (!nouns.empty()) add_things(finder, nouns, english, language, table);
  }
  return table;
}

}  // namespace

const Language* language_of(const ReviewSample& sample, const OpinionModel& model) {
  if (model.language() != nullptr) return model.language();
  constexpr std::size_t kEnoughWords = 20'000;
  std::vector<Word> words;
  for_each_text(sample, [&](const TextSample::Text& text) {
    if (words.size() >= kEnoughWords) return;
    std::ranges::move(split_words(text.text), std::back_inserter(words));
  });
  return Language::of_text(words);
}

std::optional<TopicTable> own_topic_table(const std::string& path, const RunOptions& run) {
  if (path.empty()) return std::nullopt;
  return read_topic_table(path, Language::english(), run);
}

TopicTable find_topics(const ReviewSample& sample, const Scorer& scorer, Things wanted,
                       std::optional<TopicTable> own, const Heartbeat& heartbeat) {
  if (scorer.is_reader()) return find_shared_topics(sample, wanted, std::move(own), heartbeat);
  const Language* language = language_of(sample, scorer.model());
  const ThingFinder finder(sample, scorer.model(), language, heartbeat);
  TopicTable table;
  if (own) {
    table = std::move(*own);
  } else if (language != nullptr) {
    table = read_topic_table("", *language, {});
    name_as_reviews_do(finder, table);
  }
  add_things(finder, finder.things(wanted), or_english(language), kAnyLanguage, table);
  return table;
}

}  // namespace plaudit
