#include "opinion/special_wishes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <set>

#include "base/split.h"
#include "input/known_names.h"
#include "input/text_scan.h"
#include "problem/problem_finder.h"
#include "text/letter_forms.h"
#include "topic/shared_topics.h"

namespace plaudit {
namespace {

using WishCue = ProblemFinder::Cue;
using CueRole = ProblemRules::Role;

// Each has a space at both ends.
constexpr std::string_view kSoldFreeOf =
    " alcohol gluten sugar dairy lactose caffeine nut fat meat fragrance paraben bpa cruelty "
    "hands ";
constexpr std::string_view kWishedFreeOf =
    " smoke ad ads bug pest child kid pet dog noise leak crash ";
constexpr std::string_view kBeforeAmounts =
    " under below over above less more than within max maximum up to at most least around for ";

/// "Pool -kids" is "pool, no kids". So is "pool, kid-free".
std::string with_plain_denials(std::string_view text) {
  std::string plain;
  std::size_t copied = 0;
  const std::vector<Word> words = split_words(text);
  for (std::size_t at = 0; at < words.size(); ++at) {
    const auto [begin, end] = words[at].span;
    const std::string_view before = text.substr(0, begin);
    const bool has_minus = (before == "-" || before.ends_with(" -") || before.ends_with(",-")) &&
                           letters_in(words[at].folded) > 0;
    const bool is_free_of = at + 1 < words.size() && words[at + 1].folded == "free" &&
                            !words[at + 1].starts_clause && is_in(kWishedFreeOf, words[at].folded);
    if ((!has_minus && !is_free_of) || begin < copied) continue;
    plain += fmt::format("{}, no {}", text.substr(copied, begin - copied - (has_minus ? 1 : 0)),
                         text.substr(begin, end - begin));
    copied = is_free_of ? words[at + 1].span.end : end;
    // In "a smoke-free room", the room only says where.
    if (is_free_of && at + 2 < words.size() && !words[at + 2].starts_clause &&
        (Language::english().kinds_of(words[at + 2].folded) & kGeneral) != 0) {
      copied = words[at + 2].span.end;
    }
    if (is_free_of) plain += ',';
  }
  return plain.append(text.substr(copied));
}

class SpecialWishReader {
 public:
  SpecialWishReader(std::string_view text, bool finds_problems,
                    const std::function<WishList(std::string_view)>& read_plain)
      : text_(with_plain_denials(text)), finds_problems_(finds_problems), read_plain_(read_plain) {
    words_.append(text_);
    words_.split();
    cues_ = ProblemFinder(rules_).all_cues(words_);
  }

  WishList read() {
    for (std::uint32_t first = 0, end = 0; first < words_.size(); first = end) {
      for (end = first + 1;
           end < words_.size() && !words_.starts_clause(end) && !is_a(end, kJoint);) {
        ++end;
      }
      first_ = first;
      end_ = end;
      if (!take_free_of() && !take_distance() && !take_problem()) take_amount();
    }
    read_up_to(text_.size());
    StringTable subjects;
    std::erase_if(list_.wishes, [&](const Wish& wish) {
      const std::uint32_t count = subjects.size();
      return subjects.insert(wish.senses[0].subject) < count;
    });
    return std::move(list_);
  }

 private:
  bool is_a(std::uint32_t word, unsigned kinds) const {
    return (Language::english().kinds_of(words_[word]) & kinds) != 0;
  }
  Span span_of(std::uint32_t first, std::uint32_t end) const {
    return {words_.span(first).begin, words_.span(end - 1).end};
  }
  std::string written(Span span) const { return text_.substr(span.begin, span.end - span.begin); }
  std::string term_of(std::uint32_t first, std::uint32_t end) const {
    std::vector<std::string> folded;
    for (std::uint32_t word = first; word < end; ++word) folded.emplace_back(words_[word]);
    return join_words(folded);
  }

  void read_up_to(std::size_t end) {
    std::string plain = written({std::min(read_, end), end});
    // "No leaks or kids" denies both.
    if (std::exchange(is_denying_, false) && trimmed(plain).starts_with("or ")) {
      plain = "no" + plain.substr(plain.find("or") + 2);
    }
    if (is_blank(plain)) return;
    WishList some = read_plain_(plain);
    std::ranges::move(some.wishes, std::back_inserter(list_.wishes));
    std::ranges::move(some.unread, std::back_inserter(list_.unread));
  }

  /// Reads what comes before, and returns the span's own text.
  std::string take(Span span) {
    read_up_to(span.begin);
    read_ = span.end;
    return written(span);
  }

  /// The fullest in the phrase.
  template <class Test>
  const WishCue* best_cue(Test test) const {
    const WishCue* best = nullptr;
    for (const WishCue& cue : cues_) {
      if (cue.first_word() < first_ || cue.end_word() > end_ || !test(cue)) continue;
      // One short word of another language is likely to be chance.
      constexpr std::size_t kShortestForeign = 5;
      const std::string_view word = words_[cue.first_word()];
      if (cue.language != kInEnglish && std::popcount(cue.used) == 1 && is_ascii(word) &&
          word.size() < kShortestForeign) {
        continue;
      }
      const auto merit = [](const WishCue& some) {
        return std::pair(std::popcount(some.used), some.language == kInEnglish);
      };
      if (best == nullptr || merit(cue) > merit(*best)) best = &cue;
    }
    return best;
  }

  const WishCue* negator_of(const WishCue& cue) const {
    std::vector<WishCue> own;
    std::ranges::copy_if(cues_, std::back_inserter(own), [&](const WishCue& other) {
      return other.language == cue.language && other.first_word() >= first_ &&
             other.end_word() <= end_;
    });
    const WishCue* negator = ProblemFinder::negator_of(cue, own);
    return negator == nullptr ? nullptr : &(negator_ = *negator);
  }

  bool take_free_of() {
    for (std::uint32_t word = first_ + 1; word < end_; ++word) {
      const bool has_hyphen = written({words_.span(word - 1).end, words_.span(word).begin}) == "-";
      if (words_[word] != "free" ||
          !(has_hyphen || is_in(kSoldFreeOf, std::string(words_[word - 1])))) {
        continue;
      }
      std::uint32_t end = word + 1;
      while (end < std::min(end_, word + 3) && !is_a(end, kFunctionWord)) ++end;
      Wish wish{take(span_of(word - 1, end))};
      for (const std::uint32_t last : std::set<std::uint32_t, std::greater<>>{end, word + 1}) {
        const std::string term = term_of(word - 1, last);
        wish.senses.push_back({term, Language::english().with_plurals(term)});
      }
      list_.wishes.push_back(std::move(wish));
      return true;
    }
    return false;
  }

  /// For each language, the terms of a sense as one slot of a wording.
  static std::map<LanguageNumber, std::string> slots_of(const Wish::Sense& sense,
                                                        LanguageNumber typed_in) {
    std::map<LanguageNumber, std::string> slots;
    const auto add = [&](LanguageNumber language, std::string term) {
      std::ranges::replace(term, ' ', '_');
      if (term.find_first_of("|@()") == term.npos && parse_term(term).term) {
        slots[language] += (slots[language].empty() ? "" : "|") + term;
      }
    };
    const TopicTable& shared = shared_topics();
    const std::optional<std::uint32_t> topic =
        sense.is_topic ? shared.topic_named(sense.subject) : std::nullopt;
    for (const TopicTable::Row& row : shared.rows()) {
      if (topic && std::ranges::count(row.topics, *topic) > 0) add(row.language, row.term);
    }
    if (!slots.empty()) return slots;
    for (const std::string& term : sense.terms) add(typed_in, term);
    return slots;
  }

  bool take_distance() {
    const WishCue* far = best_cue([](const WishCue& cue) { return cue.role == CueRole::kFar; });
    if (far == nullptr || negator_of(*far) != nullptr) return false;
    // Turkish, Japanese and Korean name the thing first.
    const bool thing_follows = far->end_word() < end_;
    if (!thing_follows && far->first_word() == first_) return false;
    const WishList things = read_plain_(written(
        thing_follows ? span_of(far->end_word(), end_) : span_of(first_, far->first_word())));
    const std::string text =
        take(thing_follows ? span_of(far->first_word(), end_) : span_of(first_, end_));
    if (things.wishes.empty() || !finds_problems_) {
      list_.unread.push_back(text);
      return true;
    }
    const Wish& thing = things.wishes.front();
    // To be far from noise or crowds is to have none.
    if (thing.aim == Wish::Aim::kAbsence || thing.senses[0].subject == "noise") {
      list_.wishes.emplace_back(thing).text = text;
      return true;
    }
    Wish::Sense sense{.subject = "nearness to " + thing.senses[0].subject, .is_problem = true};
    for (const auto& [language, slot] : slots_of(thing.senses[0], far->language)) {
      for (const char* form : {"=@near & {}", "~@far & {}"}) {
        sense.wordings.push_back({fmt::format(fmt::runtime(form), slot), sense.subject, language});
      }
    }
    if (sense.wordings.empty()) {
      list_.unread.push_back(text);
    } else {
      list_.wishes.push_back({text, Wish::Aim::kAbsence, {std::move(sense)}});
    }
    return true;
  }

  bool take_problem() {
    const WishCue* cue = best_cue([](const WishCue& some) {
      return some.role == CueRole::kProblem || some.role == CueRole::kWish ||
             some.role == CueRole::kNothing;
    });
    if (!finds_problems_ || cue == nullptr || cue->role == CueRole::kNothing) return false;
    const WishCue* negator = negator_of(*cue);
    if (cue->role == CueRole::kWish ? negator != nullptr
                                    : negator == nullptr && cue->grade != Grade::kSure) {
      return false;
    }
    const Span span = span_of(
        std::min(cue->first_word(), negator != nullptr ? negator->first_word() : end_),
        cue->role == CueRole::kWish && std::popcount(cue->used) == 1 ? cue->end_word() : end_);
    // "Not noisy" is a wish for quiet, which reviews praise too. "Reliable wifi" is one for wifi.
    const WishList plain =
        read_plain_(written(cue->role == CueRole::kWish && std::popcount(cue->used) == 1
                                ? span_of(cue->first_word(), end_)
                                : span));
    const bool is_for_topic = plain.wishes.size() == 1 &&
                              plain.wishes[0].aim == Wish::Aim::kPraise &&
                              plain.wishes[0].senses.back().is_topic;
    if (is_for_topic && (cue->role == CueRole::kProblem ? cue->grade != Grade::kSure
                                                        : std::popcount(cue->used) == 1)) {
      return false;
    }
    list_.wishes.push_back(
        {take(span),
         Wish::Aim::kAbsence,
         {{.subject = std::string(rules_.name(cue->problem)), .is_problem = true}}});
    is_denying_ = negator != nullptr;
    return true;
  }

  /// Reviews seldom say what a thing costs, so no wish can go by a figure.
  void take_amount() {
    for (std::uint32_t word = first_; word < end_; ++word) {
      if (letters_in(words_[word]) > 0) continue;
      std::uint32_t first = word;
      while (first > first_ && is_in(kBeforeAmounts, std::string(words_[first - 1]))) --first;
      if (first == word) continue;
      const bool has_unit = word + 1 < end_ && !is_a(word + 1, kFunctionWord);
      list_.unread.push_back(take(span_of(first, word + (has_unit ? 2 : 1))));
      return;
    }
  }

  std::string text_;
  bool finds_problems_;
  const std::function<WishList(std::string_view)>& read_plain_;
  WordBuffer words_{WordBuffer::Positions::kKeep};
  std::vector<WishCue> cues_;
  const ProblemRules& rules_ = ProblemRules::built_in();
  // The phrase.
  std::uint32_t first_ = 0;
  std::uint32_t end_ = 0;
  mutable WishCue negator_{};
  std::size_t read_ = 0;  // Of the text.
  bool is_denying_ = false;
  WishList list_;
};

/// With one more accent, anywhere from `first` on.
void add_accented(const std::string& term, std::size_t first, int accents,
                  std::vector<std::string>& terms) {
  constexpr auto kAccented = std::to_array<std::pair<char, std::string_view>>({{'a', "á à â ä ã"},
                                                                               {'e', "é è ê"},
                                                                               {'i', "í ï"},
                                                                               {'o', "ó ô ö"},
                                                                               {'u', "ú û ü"},
                                                                               {'c', "ç"},
                                                                               {'n', "ñ"}});
  for (std::size_t at = first; at < term.size(); ++at) {
    for (const auto& [plain, letters] : kAccented) {
      for (const std::string_view letter : split(plain == term[at] ? letters : "", ' ')) {
        const std::string other = std::string(term).replace(at, 1, letter);
        terms.push_back(other);
        if (accents > 1) add_accented(other, at + letter.size(), accents - 1, terms);
      }
    }
  }
}

}  // namespace

WishList read_special_wishes(std::string_view text, bool finds_problems,
                             const std::function<WishList(std::string_view)>& read_plain) {
  return SpecialWishReader(text, finds_problems, read_plain).read();
}

std::vector<std::string> other_spellings(const std::string& term) {
  constexpr std::size_t kLongestRespelled = 30;
  constexpr std::size_t kLongestWithTwoAccents = 8;
  constexpr std::size_t kShortestPart = 3;
  if (term.size() > kLongestRespelled || term.ends_with('*')) return {};
  if (!is_ascii(term)) return {without_latin_accents(term)};
  std::vector<std::string> terms;
  // With an accent, a word of three letters is another word.
  if (term.size() > kShortestPart) {
    add_accented(term, 0, term.size() <= kLongestWithTwoAccents ? 2 : 1, terms);
  }
  if (const std::size_t space = term.find(' '); space != term.npos) {
    terms.push_back(std::string(term).erase(space, 1));
    return terms;
  }
  for (std::size_t at = kShortestPart; at + kShortestPart <= term.size(); ++at) {
    terms.push_back(std::string(term).insert(at, " "));
  }
  return terms;
}

}  // namespace plaudit
