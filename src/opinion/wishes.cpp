// A visitor types no query language. Their text is cut at punctuation and at words such as "and",
// and in each phrase every word is a thing, a quality that stands for a topic, or neither:
//
//     Quiet room.      a quality (noise) of something general      ->  noise
//     Near the metro,  a thing                                      ->  metro
//     clean pool,      a quality of a thing                         ->  pool
//     no bed bugs!     a thing that is only ever a fault            ->  bed bugs, unwanted
//
// A word that no list knows is a thing of its own. Tested in tests/opinion/search_test.cpp.
#include "opinion/wishes.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <span>

#include "base/made_once.h"
#include "text/characters.h"
#include "text/words.h"

namespace plaudit {
namespace {

constexpr std::size_t kLongestTableTerm = 5;

struct WishPart {
  enum class Kind { kFiller, kNegator, kOpinion, kQuality, kThing, kUnknown };

  Kind kind;
  std::span<const Word> words;
  std::string term;
  std::optional<std::uint32_t> topic;
  bool is_general = false;

  bool is_noun() const { return kind == Kind::kThing || kind == Kind::kUnknown; }
};

class WishReader {
 public:
  WishReader(std::string_view text, const WishTable& table, const Scorer& scorer)
      : text_(text),
        language_(table.language),
        table_(table.topics),
        first_loose_row_(table.first_loose_row),
        scorer_(scorer) {}

  WishList read() {
    const std::vector<Word> words = split_words(text_);
    std::vector<WishPart> phrase;
    for (std::span rest(words); !rest.empty();) {
      const WishPart part = take_part(rest);
      const bool is_joint = part.words.size() == 1 && is_a(part.term, kJoint);
      if (part.kind == Kind::kNegator && !starts_phrase(part, phrase)) {
        if (is_a(part.term, kExcluding) && phrase.size() >= 2 &&
            is_contraction(phrase.end()[-2].term)) {
          phrase.resize(phrase.size() - 2);  // "Can't live without".
          continue;
        }
        if (has_subject(phrase) && !is_indifferent(rest)) end_phrase(phrase, part);
      } else if (is_joint || starts_phrase(part, phrase)) {
        end_phrase(phrase, part);
      }
      if (part.kind == Kind::kNegator && is_indifferent(rest)) is_dismissed_ = true;
      if (!is_joint) phrase.push_back(part);
    }
    add_phrase(phrase);
    return {std::move(wishes_), std::move(unread_)};
  }

 private:
  using Kind = WishPart::Kind;
  using Aim = Wish::Aim;

  bool is_a(std::string_view word, unsigned kinds) const {
    return (language_.kinds_of(word) & kinds) != 0;
  }

  void end_phrase(std::vector<WishPart>& phrase, const WishPart& next) {
    add_phrase(phrase);
    // "No noise or bed bugs" denies both.
    const bool goes_on = is_a(next.term, kAlternative);
    stays_negated_ = goes_on && is_negated(phrase);
    is_dismissed_ = goes_on && is_dismissed_;
    phrase.clear();
  }

  /// Whether these words, after a negator, say that something is of no account.
  bool is_indifferent(std::span<const Word> words) const {
    for (const Word& word : words.first(std::min<std::size_t>(words.size(), 2))) {
      if (word.starts_clause) break;
      if (is_a(word.folded, kCaring)) return true;
    }
    return false;
  }

  bool starts_phrase(const WishPart& part, std::span<const WishPart> phrase) const {
    if (phrase.empty()) return false;
    const std::size_t gap = phrase.back().words.back().span.end;
    return part.words[0].starts_clause ||
           text_.substr(gap, part.words[0].span.begin - gap).find_first_of("&+/|") !=
               std::string_view::npos;
  }

  static bool has_subject(std::span<const WishPart> parts) {
    return std::ranges::any_of(parts, [](const WishPart& part) {
      return (part.is_noun() && !part.is_general) || part.kind == Kind::kQuality;
    });
  }
  /// The two negators of "no room without a view" cancel.
  bool is_negated(std::span<const WishPart> parts) const {
    const auto count = std::ranges::count(parts, Kind::kNegator, &WishPart::kind);
    return count == 0 ? stays_negated_ : count % 2 == 1;
  }

  static std::string term_of(std::span<const Word> words) {
    std::vector<std::string> folded;
    for (const Word& word : words) folded.push_back(word.folded);
    return join_words(folded);
  }

  Points points_of(std::string_view term) const { return scorer_.score(term).total; }

  WishPart take_part(std::span<const Word>& rest) const {
    for (std::size_t count = std::min(kLongestTableTerm, rest.size());; --count) {
      const std::span<const Word> words = rest.first(count);
      if (std::ranges::any_of(words.subspan(1), &Word::starts_clause)) continue;
      WishPart part{Kind::kUnknown, words, term_of(words)};
      const TopicTable::Row* row = table_.find(part.term);
      if (row == nullptr && count > 1) continue;
      rest = rest.subspan(count);

      const unsigned kinds = language_.kinds_of(part.term);
      part.is_general = (kinds & kGeneral) != 0;
      if (row != nullptr) part.topic = own_topic(*row);
      const bool is_opinion = points_of(part.term) != Points{};
      if ((kinds & kNegatorWord) != 0 || is_contraction(part.term)) {
        part.kind = Kind::kNegator;
      } else if (row != nullptr) {
        // In "soft bed", the first word is no wish for fabric.
        const bool describes_next = row >= table_.rows().data() + first_loose_row_ &&
                                    !rest.empty() && !rest[0].starts_clause &&
                                    !is_a(rest[0].folded, kFunctionWord);
        part.kind = describes_next || (kinds & kFunctionWord) != 0 ||
                            (is_opinion && has_praise(*part.topic))
                        ? Kind::kQuality
                        : Kind::kThing;
      } else if (is_opinion) {
        part.kind = Kind::kOpinion;
      } else if (kinds != 0 || part.term.size() > kLongestWishWord ||
                 u_isalpha(read_code_point(part.term, 0).code) == 0 || part.term.size() == 1) {
        part.kind = Kind::kFiller;
      }
      return part;
    }
  }

  /// Of a term's topics, the one that bears its name, or else the first.
  std::uint32_t own_topic(const TopicTable::Row& row) const {
    const auto named = std::ranges::find(row.topics, row.term,
                                         [&](std::uint32_t topic) { return table_.name(topic); });
    return named != row.topics.end() ? *named : row.topics.front();
  }

  Wish::Sense sense_of(const WishPart& part) const {
    if (!part.topic) return {part.term, language_.with_plurals(part.term)};
    return sense_of_topic(table_, *part.topic);
  }

  /// Whether some word of the topic is praise, as "quiet" is of noise.
  bool has_praise(std::uint32_t topic) const {
    return std::ranges::any_of(table_.rows(), [&](const TopicTable::Row& row) {
      return std::ranges::count(row.topics, topic) > 0 && points_of(row.term) > Points{};
    });
  }

  bool is_fault(std::string_view term) const { return points_of(term) < Points{}; }

  void add_phrase(std::span<WishPart> phrase) {
    has_wish_ = false;
    if (!is_dismissed_) add_wishes_of(phrase);
    const auto leave_unread = [&](const WishPart& first, const WishPart& last) {
      const std::size_t begin = first.words.front().span.begin;
      unread_.emplace_back(text_.substr(begin, last.words.back().span.end - begin));
    };
    const auto is_idle = [&](const WishPart& part) { return is_a(part.term, kFunctionWord); };
    if (!has_wish_ && !std::ranges::all_of(phrase, is_idle)) {
      return leave_unread(phrase.front(), phrase.back());
    }
    for (const WishPart& part : phrase) {
      if (part.term.size() > kLongestWishWord) leave_unread(part, part);
    }
  }

  void add_wishes_of(std::span<WishPart> phrase) {
    const bool negated = is_negated(phrase);
    // In "no resort fee", a word of the lexicon names the thing. In "no awful food" it does not.
    for (std::size_t at = 0; negated && at < phrase.size(); ++at) {
      const bool describes = at + 1 < phrase.size() && phrase[at + 1].kind == Kind::kThing;
      if (phrase[at].kind == Kind::kOpinion && is_fault(phrase[at].term) && !describes) {
        phrase[at].kind = Kind::kUnknown;
      }
    }
    const std::size_t wishes_before = wishes_.size();
    std::size_t first = 0;
    for (std::size_t at = 0; at < phrase.size(); ++at) {
      if (!phrase[at].is_noun()) continue;
      // An unknown word joins its neighbour, as in "Hyde Park". Two known things are two wishes.
      std::size_t end = at + 1;
      while (end < phrase.size() && phrase[end].is_noun() && end - at < 2 * kLongestTableTerm &&
             (phrase[end - 1].kind == Kind::kUnknown || phrase[end].kind == Kind::kUnknown)) {
        ++end;
      }
      const std::span<const WishPart> before = phrase.subspan(first, at - first);
      const bool is_bare = std::ranges::none_of(before, [](const WishPart& part) {
        return part.kind == Kind::kOpinion || part.kind == Kind::kQuality;
      });
      const bool is_general = end == at + 1 && phrase[at].is_general;
      const bool has_negator = std::ranges::count(phrase, Kind::kNegator, &WishPart::kind) > 0;
      // "A room without stairs" and "no smell in the bathroom" are one wish each.
      const bool only_says_where =
          is_bare && (is_general ? has_negator : negated && first > 0 && !before.empty());
      if (!only_says_where) {
        add_group(phrase.subspan(first, end - first), at - first, negated && first == 0);
      }
      if (!only_says_where || first > 0) first = end;
      at = end - 1;
    }
    add_qualities(phrase.subspan(first), negated && first == 0);
    if (wishes_.size() == wishes_before) add_blamed_words(phrase);
  }

  /// Praise alone, as in "nice", is no wish. Blame is: "crowds" are unwanted, but a word as mild as
  /// "old" or "thin" is just what this visitor is after.
  void add_blamed_words(std::span<const WishPart> phrase) {
    for (std::size_t at = 0; at < phrase.size(); ++at) {
      if (phrase[at].kind != Kind::kOpinion || !is_fault(phrase[at].term)) continue;
      const bool has_noun = at + 1 < phrase.size() && is_a(phrase[at + 1].term, kVague | kGeneral);
      const bool is_mild = points_of(phrase[at].term) > Points::whole(-1);
      const std::span parts = phrase.subspan(at, has_noun && is_mild ? 2 : 1);
      add_wish(parts, {literal_sense(parts.front(), parts.back())},
               is_mild ? Aim::kPresence : Aim::kAbsence);
    }
  }

  Wish::Sense literal_sense(const WishPart& first, const WishPart& last) const {
    const std::string term = term_of({first.words.begin(), last.words.end()});
    return {term, language_.with_plurals(term)};
  }

  /// Each quality among the parts is a wish. Returns whether there is one.
  bool add_qualities(std::span<const WishPart> parts, bool negated) {
    const auto count = std::ranges::count(parts, Kind::kQuality, &WishPart::kind);
    for (const WishPart& part : parts) {
      if (part.kind != Kind::kQuality) continue;
      const bool is_unwanted = negated && !has_praise(part.topic.value_or(0));
      add_wish(count == 1 ? parts : std::span(&part, 1),
               {is_unwanted ? unwanted_sense(part) : sense_of(part)},
               is_unwanted ? Aim::kAbsence : Aim::kPraise);
    }
    return count > 0;
  }

  /// Someone who wants nothing "see-through" still wants a fabric.
  Wish::Sense unwanted_sense(const WishPart& part) const {
    const bool is_one_fault =
        part.topic && is_fault(part.term) && !is_fault(table_.name(*part.topic));
    return is_one_fault ? literal_sense(part, part) : sense_of(part);
  }

  /// The nouns start at `first_noun`, and what comes before describes them.
  void add_group(std::span<const WishPart> parts, std::size_t first_noun, bool negated) {
    const std::span<const WishPart> nouns = parts.subspan(first_noun);
    if (nouns.size() == 1 && nouns[0].is_general && add_qualities(parts, negated)) return;
    // Of "cheap quiet clean pool", only the last quality is the pool's.
    const auto last =
        std::ranges::find(parts.rbegin(), parts.rend(), Kind::kQuality, &WishPart::kind);
    if (last != parts.rend()) {
      const std::size_t own = parts.rend() - last - 1;
      if (add_qualities(parts.first(own), negated)) parts = parts.subspan(own);
    }

    std::vector<Wish::Sense> senses;
    // Nobody wishes for a fault, so in "Old Montreal" it is part of a name.
    if (const WishPart* before = parts.size() > nouns.size() ? &nouns.front() - 1 : nullptr;
        before != nullptr && !negated &&
        (before->kind == Kind::kOpinion || before->kind == Kind::kFiller) &&
        !is_a(before->term, kFunctionWord) && nouns[0].kind == Kind::kUnknown &&
        points_of(before->term) <= Points{}) {
      senses.push_back(literal_sense(*before, nouns.back()));
    }
    if (nouns.size() > 1) senses.push_back(literal_sense(nouns.front(), nouns.back()));
    const auto known =
        std::ranges::find(nouns.rbegin(), nouns.rend(), Kind::kThing, &WishPart::kind);
    const WishPart& head = known != nouns.rend() ? *known : nouns.back();
    const bool denies_opinion = std::ranges::any_of(parts, [](const WishPart& part) {
      return part.kind == Kind::kOpinion || part.kind == Kind::kQuality;
    });
    const bool is_unwanted = is_fault(head.term) || (negated && !denies_opinion);
    if (nouns.size() == 1 || head.kind == Kind::kThing || is_fault(head.term)) {
      senses.push_back(is_unwanted ? unwanted_sense(head) : sense_of(head));
    }
    add_wish(parts, std::move(senses), is_unwanted ? Aim::kAbsence : Aim::kPraise);
  }

  void add_wish(std::span<const WishPart> parts, std::vector<Wish::Sense> senses, Aim aim) {
    const auto is_idle = [&](const WishPart& part) {
      return part.kind == Kind::kFiller && !is_a(part.term, kVague);
    };
    while (is_idle(parts.front())) parts = parts.subspan(1);
    while (is_idle(parts.back())) parts = parts.first(parts.size() - 1);
    const auto is_same = [&](const Wish& wish) {
      return wish.senses[0].subject == senses[0].subject;
    };
    has_wish_ = true;
    if (std::ranges::any_of(wishes_, is_same)) return;
    const bool shares_negator =
        stays_negated_ && std::ranges::count(parts, Kind::kNegator, &WishPart::kind) == 0;
    wishes_.push_back({(shares_negator ? "no " : "") +
                           term_of({parts.front().words.begin(), parts.back().words.end()}),
                       aim, std::move(senses)});
  }

  std::string_view text_;
  const Language& language_;
  const TopicTable& table_;
  std::size_t first_loose_row_;
  const Scorer& scorer_;
  bool stays_negated_ = false;
  bool is_dismissed_ = false;  // As in "I don't care about breakfast".
  std::vector<Wish> wishes_;
  bool has_wish_ = false;  // In this phrase, though it may repeat an earlier one.
  std::vector<std::string> unread_;
};

}  // namespace

WishTable::WishTable(const std::string& path, const RunOptions& run, const Language& given)
    : language(given),
      topics(read_topic_table(path, language, run)),
      first_loose_row(topics.rows().size()) {
  if (path.empty()) add_topic_rows(language.wishes_csv(), "wishes", language, run, topics);
}

const WishTable& WishTable::built_in() { return made_once<WishTable>(); }

Wish::Sense sense_of_topic(const TopicTable& table, std::uint32_t topic) {
  Wish::Sense sense{.subject = std::string(table.name(topic)), .is_topic = true};
  for (const TopicTable::Row& row : table.rows()) {
    if (std::ranges::count(row.topics, topic) > 0) sense.terms.push_back(row.term);
  }
  return sense;
}

WishList read_wishes(std::string_view text, const WishTable& table, const Scorer& scorer) {
  return WishReader(text, table, scorer).read();
}

}  // namespace plaudit
