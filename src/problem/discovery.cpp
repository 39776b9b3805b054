#include "problem/discovery.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>

#include "match/language.h"
#include "text/characters.h"
#include "text/contractions.h"

namespace plaudit {
namespace {

/// A stem's number, doubled, and one more where a negator is just before it.
using Unit = std::uint32_t;
constexpr Unit kNoUnit = ~Unit{0};

constexpr std::uint32_t kPhraseReach = 4;
constexpr std::size_t kLeastReviews = 4;
/// A phrase must also be in one of so many reviews.
constexpr std::size_t kRarestPhrase = 1500;
constexpr std::size_t kMostDiscovered = 100;
constexpr std::size_t kMostForms = 6;
/// The dated reviews are cut into so many parts of equal size, the oldest first.
constexpr int kAges = 20;

/// How a unit or a phrase is used.
struct Uses {
  double all = 0;
  double wanted = 0;  ///< In complaints, or in requests.
  double praising = 0;
  double in_table = 0;
  double near_table = 0;
  std::array<std::uint32_t, kAges> by_age{};  ///< Those with a date.
  int onset = 0;  ///< The age from which it is used, if it was hardly used before. Otherwise 0.

  double share(double count) const { return count / std::max(all, 1.0); }
  bool is_new() const { return onset > 0; }

  void find_onset(const Uses& everything) {
    constexpr double kLeastEarlier = 0.15;
    constexpr double kLeastRise = 10;
    double best = 16;  // A log likelihood ratio that chance reaches once in ten million.
    const auto sum_of = [](const Uses& uses, int ages) {
      return std::accumulate(uses.by_age.begin(), uses.by_age.begin() + ages, 0.0);
    };
    const double dated = sum_of(*this, kAges);
    for (int age = 1; age < kAges && dated > 1; ++age) {
      const double earlier = sum_of(everything, age) / sum_of(everything, kAges);
      const double before = sum_of(*this, age);
      const double after = dated - before;
      if (earlier < kLeastEarlier || after == 0 ||
          kLeastRise * before * (1 - earlier) > after * earlier) {
        continue;
      }
      const double evidence = before * std::log(std::max(before, 1.0) / dated / earlier) +
                              (after - 1) * std::log(after / dated / (1 - earlier));
      if (evidence > best) std::tie(best, onset) = std::pair(evidence, age);
    }
  }
};

struct UnitFacts : Uses {
  // How often it follows an article, and a word such as "is", "very" or "keeps".
  double as_thing = 0;
  double as_predicate = 0;
  double as_verb_form = 0;
  double as_vague = 0;
  std::vector<std::uint32_t> forms;
};

struct Phrase : Uses {
  Unit first = kNoUnit;
  Unit second = kNoUnit;                                        ///< kNoUnit if it is one word.
  std::vector<std::uint32_t> reviews;                           ///< Those that want it, ascending.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> places;  ///< Its tokens in those.

  bool has_stem_of(Unit unit) const {
    return unit != kNoUnit && (first / 2 == unit / 2 || second / 2 == unit / 2);
  }
  bool is_bare_word() const { return second == kNoUnit && first % 2 == 0; }
};

class Discoverer {
 public:
  Discoverer(std::span<const DatedText> texts, const ProblemRules& known, Sought sought,
             const Heartbeat& heartbeat)
      : sample_(texts, known, heartbeat.run()),
        known_(known),
        seeks_requests_(sought == Sought::kRequests),
        heartbeat_(heartbeat),
        least_reviews_(std::max(kLeastReviews, texts.size() / kRarestPhrase)) {
    rank_days(texts);
    classify_forms();
    find_units();
    count_phrases();
  }

  std::vector<WordingRow> rows() {
    std::vector<const Phrase*> chosen;
    for (auto& [key, phrase] : phrases_) {
      if (phrase.reviews.size() < least_reviews_) continue;
      phrase.find_onset(everything_);
      if (is_chosen(phrase)) chosen.push_back(&phrase);
    }
    std::ranges::sort(chosen, {}, [](const Phrase* phrase) {
      return std::tuple(!phrase->is_new(), phrase->is_bare_word(), -std::ssize(phrase->reviews),
                        phrase->first, phrase->second);
    });
    std::vector<std::vector<const Phrase*>> groups;
    for (const Phrase* phrase : chosen) {
      const auto own = std::ranges::find_if(groups, [&](const auto& group) {
        heartbeat_.beat();
        return std::ranges::any_of(
            group, [&](const Phrase* other) { return belong_together(*phrase, *other); });
      });
      if (own != groups.end()) {
        own->push_back(phrase);
      } else if (groups.size() < kMostDiscovered && can_lead(*phrase)) {
        groups.push_back({phrase});
      }
    }
    std::vector<WordingRow> rows;
    for (const std::vector<const Phrase*>& group : groups) add_rows(group, rows);
    return rows;
  }

 private:
  using Token = SampledWords::Token;

  enum class FormKind : std::uint8_t { kContent, kIdle, kArticle, kLink };

  void rank_days(std::span<const DatedText> texts) {
    std::vector<Day> days;
    for (const DatedText& text : texts) {
      if (text.day != kNoDay) days.push_back(text.day);
    }
    std::ranges::sort(days);
    for (const DatedText& text : texts) {
      const auto earlier = std::ranges::lower_bound(days, text.day) - days.begin();
      ages_.push_back(text.day == kNoDay ? kAges : earlier * kAges / std::ssize(days));
    }
  }

  static FormKind kind_of(std::string_view word, LanguageNumber language) {
    constexpr std::size_t kShortestWord = 3;
    if (language == kInEnglish) {
      const unsigned kinds = Language::english().kinds_of(word);
      if ((kinds & kDeterminer) != 0) return FormKind::kArticle;
      if ((kinds & (kBe | kDegree | kBeforeVerb)) != 0 || word.starts_with("keep") ||
          word == "kept" || word == "gets" || word == "got" || word == "started" || word == "be") {
        return FormKind::kLink;
      }
      if (kinds != 0 || word.ends_with("ly")) return FormKind::kIdle;
    } else {
      using enum Phrasebook::Kind;
      const std::vector<Phrasebook::Part> parts = Phrasebook::of(language).read(word);
      const Phrasebook::Kind kind = parts.empty() ? kVague : parts[0].kind;
      if (kind == kArticle) return FormKind::kArticle;
      if (kind == kIs) return FormKind::kLink;
      if (kind != kTopic && (kind != kUnknown || word.size() <= kShortestWord)) {
        return FormKind::kIdle;
      }
    }
    // A wording can be made only of plain letters. In Chinese, a word is one of them.
    bool is_plain = word.size() >= kShortestWord;
    for (std::size_t at = 0; is_plain && at < word.size(); at += read_code_point(word, at).length) {
      const char32_t code = read_code_point(word, at).code;
      is_plain = u_isalpha(static_cast<UChar32>(code)) != 0 &&
                 CharacterTraits::of(code).kind() != CharacterKind::kLoneLetter;
    }
    return is_plain && word.size() < kMaxTermWords ? FormKind::kContent : FormKind::kIdle;
  }

  void classify_forms() {
    std::vector<std::uint32_t> uses(sample_.stems.size());
    for (const Token& token : sample_.tokens) ++uses[sample_.forms[token.form].stem];
    for (std::uint32_t form = 0; form < sample_.forms.size(); ++form) {
      heartbeat_.beat();
      const auto [stem, language, lead] = sample_.forms[form];
      kinds_.push_back(uses[stem] < least_reviews_ ? FormKind::kIdle
                                                   : kind_of(sample_.spellings[form], language));
    }
  }

  bool is_wanted(const Token& token) const {
    return seeks_requests_ ? token.is_asked_for : token.complains;
  }

  void add_use(const Token& first, const Token& last, std::size_t review, Uses& uses) const {
    ++uses.all;
    uses.wanted += is_wanted(last) ? 1 : 0;
    uses.praising += last.praises ? 1 : 0;
    uses.in_table += first.is_in_table && last.is_in_table ? 1 : 0;
    uses.near_table += last.is_near_table ? 1 : 0;
    if (ages_[review] < kAges) ++uses.by_age.at(ages_[review]);
  }

  void find_units() {
    units_.assign(sample_.tokens.size(), kNoUnit);
    facts_.resize(2 * std::size_t{sample_.stems.size()});
    for (std::size_t review = 0; review < ages_.size(); ++review) {
      heartbeat_.beat();
      for (std::uint32_t at = sample_.starts[review]; at < sample_.starts[review + 1]; ++at) {
        const Token& token = sample_.tokens[at];
        if (kinds_[token.form] != FormKind::kContent || token.is_negator) continue;
        const Token* before = token.starts_clause ? nullptr : &sample_.tokens[at - 1];
        const bool is_negated = !seeks_requests_ && before != nullptr && before->is_negator;
        UnitFacts& facts =
            facts_[units_[at] = 2 * sample_.forms[token.form].stem + (is_negated ? 1 : 0)];
        add_use(token, token, review, facts);
        add_use(token, token, review, everything_);
        const FormKind follows = before != nullptr ? kinds_[before->form] : FormKind::kIdle;
        const std::string_view spelling = sample_.spellings[token.form];
        facts.as_thing += follows == FormKind::kArticle ? 1 : 0;
        facts.as_predicate += follows == FormKind::kLink ? 1 : 0;
        facts.as_verb_form += spelling.ends_with("ed") || spelling.ends_with("ing") ? 1 : 0;
        facts.as_vague += token.is_vague ? 1 : 0;
        if (facts.forms.size() < kMostForms && std::ranges::count(facts.forms, token.form) == 0) {
          facts.forms.push_back(token.form);
        }
      }
    }
    for (Unit& unit : units_) {
      if (unit == kNoUnit) continue;
      const UnitFacts& facts = facts_[unit];
      if (facts.all < static_cast<double>(least_reviews_) || 2 * facts.as_vague > facts.all) {
        unit = kNoUnit;
      }
    }
    for (Unit unit = 0; unit < facts_.size(); ++unit) {
      facts_[unit].find_onset(everything_);
      is_telling_.push_back(is_telling(unit));
    }
  }

  /// Far above the share of all words, and high in itself.
  bool is_mostly_wanted(const Uses& uses, double least) const {
    const double usual = everything_.share(everything_.wanted);
    constexpr double kLeastErrors = 3;
    const double error = std::sqrt(usual * (1 - usual) / uses.all);
    return uses.share(uses.wanted) >= std::max(least, usual + kLeastErrors * error);
  }

  static bool is_new_complaint(const Uses& uses) {
    constexpr double kLeastComplaining = 0.15;
    return uses.is_new() && uses.share(uses.wanted) >= kLeastComplaining &&
           2 * uses.praising < uses.wanted;
  }

  /// Whether it is said of things, and is no thing itself.
  bool is_predicate(Unit unit) const {
    constexpr double kMostAsThing = 0.2;
    constexpr double kLeastSigns = 0.3;
    const UnitFacts& facts = facts_[unit];
    return facts.share(facts.as_thing) <= kMostAsThing &&
           (unit % 2 == 1 || facts.share(facts.as_predicate + facts.as_verb_form) >= kLeastSigns);
  }

  /// Whether a phrase with it is worth counting.
  bool is_telling(Unit unit) const {
    constexpr double kLeastOfComplaint = 0.5;
    constexpr double kLeastOfRequest = 0.1;
    const UnitFacts& facts = facts_[unit];
    if (facts.all < static_cast<double>(least_reviews_)) return false;
    if (seeks_requests_) return is_mostly_wanted(facts, kLeastOfRequest);
    return facts.is_new() || facts.share(facts.wanted) >= kLeastOfComplaint || is_predicate(unit);
  }

  void count_phrases() {
    for (std::uint32_t review = 0; review < ages_.size(); ++review) {
      heartbeat_.beat();
      const std::uint32_t end = sample_.starts[review + 1];
      for (std::uint32_t first = sample_.starts[review]; first < end; ++first) {
        if (units_[first] == kNoUnit) continue;
        if (is_telling_[units_[first]]) count_phrase(review, first, first);
        const std::uint32_t most = std::min(first + kPhraseReach + 1, end);
        for (std::uint32_t last = first + 1; last < most && !sample_.tokens[last].starts_clause;
             ++last) {
          if (units_[last] == kNoUnit || units_[last] / 2 == units_[first] / 2) continue;
          if (is_telling_[units_[first]] || is_telling_[units_[last]]) {
            count_phrase(review, first, last);
          }
        }
      }
    }
  }

  void count_phrase(std::uint32_t review, std::uint32_t first, std::uint32_t last) {
    const Unit low = std::min(units_[first], units_[last]);
    const Unit high = first == last ? kNoUnit : std::max(units_[first], units_[last]);
    Phrase& phrase = phrases_[std::uint64_t{low} << 32 | high];
    const Token& token = sample_.tokens[last];
    add_use(sample_.tokens[first], token, review, phrase);
    const bool may_count = seeks_requests_ ? token.is_asked_for : !token.praises;
    if (!may_count || (!phrase.reviews.empty() && phrase.reviews.back() == review)) return;
    phrase.first = low;
    phrase.second = high;
    phrase.reviews.push_back(review);
    phrase.places.emplace_back(first, last);
  }

  /// Whether the two words go together far more often than by chance.
  bool is_set_phrase(const Phrase& phrase) const {
    constexpr double kLeastLift = 12;
    const double by_chance = facts_[phrase.first].all * facts_[phrase.second].all * kPhraseReach /
                             static_cast<double>(sample_.tokens.size());
    // In a few made-up sentences, no two words can be so much commoner together than apart.
    return phrase.all >= kLeastLift * by_chance ||
           2 * phrase.all > std::min(facts_[phrase.first].all, facts_[phrase.second].all);
  }

  bool is_chosen(const Phrase& phrase) const {
    constexpr double kLeastOfRequest = 0.4;
    constexpr double kLeastOfComplaint = 0.75;
    constexpr double kLeastOfFaultWord = 0.6;
    constexpr double kMostKnown = 0.35;
    constexpr double kMostKnownIfNew = 0.8;
    const bool is_pair = phrase.second != kNoUnit;
    if (!seeks_requests_ && is_new_complaint(phrase)) {
      return phrase.share(phrase.in_table) < kMostKnownIfNew;
    }
    if (phrase.share(phrase.near_table) > kMostKnown || (is_pair && !is_set_phrase(phrase))) {
      return false;
    }
    if (seeks_requests_) {
      return is_mostly_wanted(phrase, kLeastOfRequest) && (is_pair || !is_predicate(phrase.first));
    }
    const auto tells_fault = [&](Unit unit) {
      return is_predicate(unit) && is_mostly_wanted(facts_[unit], kLeastOfFaultWord);
    };
    // Alone, a word such as "abysmal" cannot be told from one that says what went wrong.
    return is_pair && is_mostly_wanted(phrase, kLeastOfComplaint) &&
           (tells_fault(phrase.first) || tells_fault(phrase.second));
  }

  /// A row is named after its first phrase, which must be no bare noun.
  bool can_lead(const Phrase& phrase) const {
    return seeks_requests_ || phrase.second != kNoUnit ||
           (is_predicate(phrase.first) && 2 * phrase.wanted > phrase.all);
  }

  bool belong_together(const Phrase& one, const Phrase& other) const {
    constexpr int kNearOnsets = 2;
    constexpr double kLeastOfFault = 0.8;
    const Unit shared = other.has_stem_of(one.first)    ? one.first
                        : other.has_stem_of(one.second) ? one.second
                                                        : kNoUnit;
    if (shared != kNoUnit) {
      if (one.is_new() && other.is_new() && std::abs(one.onset - other.onset) <= kNearOnsets) {
        return true;
      }
      // A thing that is spoken of only when it fails has one problem.
      const UnitFacts& facts = facts_[shared];
      if (!is_predicate(shared) && facts.share(facts.wanted) >= kLeastOfFault) return true;
    }
    std::vector<std::uint32_t> both;
    std::ranges::set_intersection(one.reviews, other.reviews, std::back_inserter(both));
    return 2 * both.size() > std::min(one.reviews.size(), other.reviews.size());
  }

  /// A spelling that is common and short.
  std::string name_of(const Phrase& phrase) const {
    std::map<std::string, double> merits;
    for (auto [first, last] : phrase.places) {
      if (units_[first] % 2 == 1) {
        for (int left = 2; left > 0 && !sample_.tokens[first].starts_clause &&
                           sample_.tokens[first - 1].is_negator;
             --left) {
          --first;
        }
      }
      std::vector<std::string> words;
      for (const Token& token : std::span(sample_.tokens).subspan(first, last + 1 - first)) {
        words.push_back(with_apostrophe(std::string(sample_.spellings[token.form])));
      }
      merits[fmt::to_string(fmt::join(words, " "))] += 1 / std::pow(words.size(), 2);
    }
    return std::ranges::max_element(merits, {}, [](const auto& one) { return one.second; })->first;
  }

  std::string slot_of(Unit unit) const {
    std::vector<std::string_view> forms;
    for (const std::uint32_t form : facts_[unit].forms) forms.push_back(sample_.spellings[form]);
    return fmt::format("{}{}", unit % 2 == 1 ? "@not " : "", fmt::join(forms, "|"));
  }

  void add_rows(const std::vector<const Phrase*>& group, std::vector<WordingRow>& rows) const {
    const std::string name =
        std::string(seeks_requests_ ? kRequestPrefix : "") + name_of(*group.front());
    if (known_.number_of(name) || name == kNoProblem) return;
    for (const Phrase* phrase : group) {
      const bool is_pair = phrase->second != kNoUnit;
      const LanguageNumber language =
          sample_.forms[sample_.tokens[phrase->places[0].first].form].language;
      const char* grade = seeks_requests_ ? "" : phrase->is_new() ? "!" : "?";
      std::string wording = fmt::format("{}{}", grade, slot_of(phrase->first));
      if (is_pair) wording += fmt::format(" & {}", slot_of(phrase->second));
      // Only a negator needs the language, which is often in doubt for a few words.
      const bool is_for_all = phrase->is_new() && wording.find('@') == std::string::npos;
      rows.push_back({std::move(wording), name, is_for_all ? kAnyLanguage : language});
    }
  }

  const SampledWords sample_;
  const ProblemRules& known_;
  bool seeks_requests_;
  const Heartbeat& heartbeat_;
  std::size_t least_reviews_;
  std::vector<std::uint8_t> ages_;  // By review. kAges if it has no date.
  std::vector<FormKind> kinds_;     // By form.
  std::vector<Unit> units_;         // By token.
  std::vector<UnitFacts> facts_;
  std::vector<bool> is_telling_;
  Uses everything_;
  std::unordered_map<std::uint64_t, Phrase> phrases_;
};

}  // namespace

std::vector<WordingRow> discover(std::span<const DatedText> texts, const ProblemRules& known,
                                 Sought sought, const Heartbeat& heartbeat) {
  return Discoverer(texts, known, sought, heartbeat).rows();
}

}  // namespace plaudit
