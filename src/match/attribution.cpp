#include "match/attribution.h"

#include <algorithm>
#include <initializer_list>

#include "match/clause_start.h"

namespace plaudit {
namespace {

// Distances are the number of words between a mention and a hit.
constexpr std::uint32_t kFurthestHit = 20;
constexpr std::uint32_t kFurthestWithoutPunctuation = 10;
constexpr std::uint32_t kBeyondNearest = 2;  // Hits this much further than the nearest count too.
constexpr std::uint32_t kBeforeSubject = 5;  // Added to the hit before "staff were".
constexpr std::uint32_t kMostBetweenListItems = 3;
constexpr std::uint32_t kSpeakerReach = 3;  // From "we" to its object, as in "we had a breakfast".

/// What stands between two words, from the weakest to the strongest.
enum class Break : std::uint8_t { kNone, kPhrase, kContrast, kSentence };

bool holds_any(std::string_view text, std::initializer_list<std::string_view> marks) {
  return std::ranges::any_of(
      marks, [&](std::string_view mark) { return text.find(mark) != std::string_view::npos; });
}

/// `gap` is all that stands between two words, and holds a clause end.
bool ends_sentence(std::string_view gap) {
  if (gap == ", ") return false;
  return holds_any(gap, {".", "!", "?", "\n", "\r", "<", "。", "！", "？", "…", "।", "؟", "۔", "։",
                         "።", "។", "။"});
}

}  // namespace

/// The search around one mention.
class Attribution::Search {
 public:
  Search(const Attribution& review, const Match& mention)
      : review_(review),
        words_(*review.words_),
        joints_(review.language_.joints()),
        hits_(review.hits_),
        first_(mention.first_word),
        end_(mention.end_word()),
        is_subject_(end_ < review.end_word_ && joint(end_) == Joint::kIs &&
                    !is_clause_start(words_, end_)) {}

  std::span<const Match> hits() const {
    const Hit middle = first_not_before();
    const Hit after = nearest_after(middle);
    const Hit before = nearest_before(middle);
    const bool has_after = after != hits_.end();
    const bool has_before = before != hits_.end();
    bool prefers_after = has_after;
    bool prefers_before = has_before;
    if (has_after && has_before) {
      // In "great location rude staff", a hit right before the mention leaves no doubt.
      const std::int64_t back = distance(*before);
      prefers_after = distance(*after) < (back == 0 ? 0 : back + kBeyondNearest);
      prefers_before = back <= distance(*after) + kBeyondNearest;
    }
    const auto is_own_after = [&] { return is_unbroken(end_, after->first_word); };
    const auto is_own_before = [&] { return is_unbroken(before->end_word(), first_); };
    bool takes_after = prefers_after && is_own_after();
    bool takes_before = prefers_before && is_own_before();
    if (!takes_after && !takes_before) {
      // Any hit in the mention's own phrase comes first, then a later one, then an earlier one.
      const bool has_own_before = has_before && !prefers_before && is_own_before();
      takes_after = !has_own_before && has_after && is_shared_after(*after);
      takes_before = has_own_before || (!takes_after && has_before && is_shared_before(*before));
      if (!takes_after && !takes_before) return {};
    }
    return {takes_before ? widen_back(before) : after, (takes_after ? widen(after) : before) + 1};
  }

 private:
  using Hit = std::span<const Match>::iterator;

  Joint joint(std::uint32_t word) const { return joints_(words_[word]); }
  [[gnu::noinline]] bool is_a(std::uint32_t word, WordKind kind) const {
    return (review_.language_.kinds_of(words_[word]) & kind) != 0;
  }
  bool is_opinion(const Match& hit) const { return !review_.matcher_.rules(hit.term).weightless; }

  /// -1 for a hit that overlaps the mention.
  std::int64_t distance(const Match& hit) const {
    if (hit.first_word >= end_) return hit.first_word - end_;
    if (hit.end_word() > first_) return -1;
    return first_ - hit.end_word() + (is_subject_ ? kBeforeSubject : 0);
  }

  /// The first hit that does not end before the mention. No branch could be predicted here, so the
  /// search has none.
  Hit first_not_before() const {
    Hit hit = hits_.begin();
    if (hits_.empty()) return hit;
    for (std::ptrdiff_t count = std::ssize(hits_); count > 1; count -= count / 2) {
      hit += (hit[count / 2 - 1].end_word() <= first_) * (count / 2);
    }
    return hit + (hit->end_word() <= first_ ? 1 : 0);
  }

  /// These two give the end of the hits if there is no opinion in reach.
  Hit nearest_after(Hit hit) const {
    for (; hit != hits_.end() && hit->first_word <= end_ + review_.reach_; ++hit) {
      if (is_opinion(*hit)) return hit;
    }
    return hits_.end();
  }
  Hit nearest_before(Hit hit) const {
    while (hit != hits_.begin() && (--hit)->end_word() + review_.reach_ >= first_) {
      if (is_opinion(*hit)) return hit;
    }
    return hits_.end();
  }

  /// What the writing shows between a word and the one before it.
  [[gnu::noinline]] Break written_break(std::uint32_t word) const {
    const bool starts_clause = is_clause_start(words_, word);
    if (!starts_clause && review_.is_punctuated_) return Break::kNone;
    const std::size_t number = words_.text_of(word);
    if (words_.first_word(number) == word) return Break::kSentence;
    const std::string_view text = review_.texts_[number % review_.texts_.size()];
    const Span last = words_.span(word - 1);
    const std::size_t begin = words_.span(word).begin;
    if (starts_clause) {
      return ends_sentence(text.substr(last.end, begin - last.end)) ? Break::kSentence
                                                                    : Break::kPhrase;
    }
    // Where an export has removed the punctuation, capitals still show where it was.
    const auto is_capital = [&](std::size_t at) { return text[at] >= 'A' && text[at] <= 'Z'; };
    if (!is_capital(begin) || is_capital(last.begin)) return Break::kNone;
    return joint(word) == Joint::kNone || is_a(word, kAlwaysCapital) ? Break::kPhrase
                                                                     : Break::kSentence;
  }

  Break break_before(std::uint32_t word) const {
    const Joint own = joint(word);
    return std::max(written_break(word), own == Joint::kBut   ? Break::kContrast
                                         : own == Joint::kAnd ? Break::kPhrase
                                                              : Break::kNone);
  }

  /// Whether there is any break before the word. That is much quicker to tell than which.
  bool is_broken(std::uint32_t word) const {
    const Joint own = joint(word);
    return (own == Joint::kAnd) | (own == Joint::kBut) |
           (review_.is_punctuated_ ? is_clause_start(words_, word)
                                   : written_break(word) != Break::kNone);
  }

  bool is_unbroken(std::uint32_t first, std::uint32_t last) const {
    for (std::uint32_t word = first; word <= last; ++word) {
      if (is_broken(word)) return false;
    }
    return true;
  }

  /// The first word of the phrase that a break before `word` opens.
  Joint opening(std::uint32_t word) const {
    return joint(word) == Joint::kAnd && word + 1 < review_.end_word_ ? joint(word + 1)
                                                                      : joint(word);
  }

  /// Whether the mention is only the first of several things, as in "the pool and the gym were",
  /// but not in "we had breakfast and the room was".
  bool starts_list() const {
    if (!is_broken(end_)) return false;
    for (std::uint32_t word = first_; word > review_.first_word_ && word + kSpeakerReach > first_ &&
                                      !is_clause_start(words_, word);
         --word) {
      if (joint(word - 1) == Joint::kSpeaker) return false;
    }
    return true;
  }

  /// Whether a later hit is in the mention's phrase, or in one that goes on speaking of it.
  bool is_shared_after(const Match& hit) const {
    for (std::uint32_t word = end_; word <= hit.first_word; ++word) {
      if (!is_broken(word)) continue;
      if (opening(word) == Joint::kThe && !starts_list()) return false;
      if (break_before(word) > Break::kPhrase) return false;
    }
    return true;
  }

  /// "Great food and service" shares its praise; "great food and the service was" does not.
  bool is_shared_before(const Match& hit) const {
    if (is_subject_) return false;
    for (std::uint32_t word = first_; word >= hit.end_word(); --word) {
      if (!is_broken(word)) continue;
      if (opening(word) == Joint::kSpeaker || break_before(word) > Break::kPhrase) return false;
    }
    return true;
  }

  /// Whether they are items of a list, as in "clean, quiet and very cheap".
  bool are_listed(const Match& left, const Match& right) const {
    if (right.first_word - left.end_word() > kMostBetweenListItems) return false;
    for (std::uint32_t word = left.end_word(); word < right.first_word; ++word) {
      const Joint own = joint(word);
      if (own != Joint::kAnd && own != Joint::kBut && own != Joint::kVery) return false;
    }
    for (std::uint32_t word = left.end_word(); word <= right.first_word; ++word) {
      if (written_break(word) == Break::kSentence) return false;
    }
    return true;
  }

  /// The last of the hits that go with this one, which is after the mention. A list's item must end
  /// its phrase: in "was clean and friendly staff", the praise has its own noun.
  Hit widen(Hit hit) const {
    const std::int64_t limit = distance(*hit) + kBeyondNearest;
    for (Hit next = hit + 1; next != hits_.end(); hit = next++) {
      if (distance(*next) <= limit && is_unbroken(hit->end_word(), next->first_word)) continue;
      const std::uint32_t end = next->end_word();
      if (distance(*next) > review_.reach_ || next->word_count > 1 ||
          (end < review_.end_word_ && !is_broken(end)) || !are_listed(*hit, *next)) {
        break;
      }
    }
    return hit;
  }

  /// The same before the mention, where a list's item must start its phrase or follow an article.
  Hit widen_back(Hit hit) const {
    const std::int64_t limit = distance(*hit) + kBeyondNearest;
    const bool is_attribute = hit->end_word() == first_;
    for (; hit != hits_.begin(); --hit) {
      const Match& last = hit[-1];
      const bool has_own_noun = is_attribute && last.end_word() != hit->first_word;
      if (distance(last) <= limit && !has_own_noun &&
          is_unbroken(last.end_word(), hit->first_word)) {
        continue;
      }
      if (!is_attribute || distance(last) > review_.reach_ || !are_listed(last, *hit)) break;
      const std::uint32_t word = last.first_word;
      if (!is_clause_start(words_, word) && joint(word - 1) != Joint::kThe &&
          !is_a(word - 1, kIndefiniteArticle)) {
        break;
      }
    }
    return hit;
  }

  const Attribution& review_;
  const WordBuffer& words_;
  const Joints& joints_;
  std::span<const Match> hits_;
  std::uint32_t first_;
  std::uint32_t end_;
  bool is_subject_;
};

void Attribution::set_review(const WordBuffer& words, std::span<const std::string_view> texts,
                             const ReviewMatches& review) {
  words_ = &words;
  texts_ = texts;
  hits_ = review.matches;
  first_word_ = review.first_word;
  end_word_ = review.first_word + review.word_count;
  is_punctuated_ = std::ranges::any_of(texts, [](std::string_view text) {
    return holds_any(text, {".", ",", "!", "。", "，"});
  });
  reach_ = is_punctuated_ ? kFurthestHit : kFurthestWithoutPunctuation;
}

[[gnu::flatten]] std::span<const Match> Attribution::said_of(const Match& mention) const {
  return Search(*this, mention).hits();
}

}  // namespace plaudit
