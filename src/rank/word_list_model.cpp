#include "rank/word_list_model.h"

#include <fmt/format.h>

#include <array>

#include "match/attribution.h"
#include "match/language.h"

namespace plaudit {
namespace {

/// In words. Opinions from further off are too often of something else to be counted and quoted.
constexpr std::uint32_t kSureReach = 6;

/// The words between the two; 0 if they touch or overlap.
std::uint32_t gap_between(const Match& one, const Match& other) {
  return std::max(one.first_word, other.end_word()) - other.end_word() +
         std::max(other.first_word, one.end_word()) - one.end_word();
}

/// The signs by which a quotation is clear. What each is worth adds up to at most kMostClarity.
class ClaritySigns {
 public:
  ClaritySigns(const JudgedReview& review, std::size_t mention, bool is_praise,
               const Language& language)
      : review_(review),
        mention_(review.mentions[mention]),
        said_(review.said_of(mention)),
        sign_(is_praise ? 1 : -1),
        language_(language) {}

  unsigned sum(std::int64_t usual_points) const {
    return 1 + for_opinion(usual_points) + for_agreement() + for_grammar() + for_length();
  }

 private:
  static constexpr std::uint32_t kNeighbourhood = 12;  // Words.

  bool is_a(std::uint32_t word, unsigned kinds) const {
    return (language_.kinds_of(review_.words[word]) & kinds) != 0;
  }
  bool ends_clause_at(std::uint32_t word) const {
    return word == review_.end_word() || review_.words.starts_clause(word);
  }

  /// The opinion is near the mention, and strong.
  unsigned for_opinion(std::int64_t usual_points) const {
    constexpr std::array<unsigned, 5> kByGap = {6, 3, 3, 1, 1};
    constexpr std::uint32_t kLongestLink = 3;
    unsigned nearness = 0;
    std::int64_t strongest = 0;
    for (const auto& [hit, points] : said_) {
      const std::int64_t own = sign_ * points;
      const std::uint32_t gap = gap_between(hit, mention_);
      if (own <= 0 || gap >= kByGap.size()) continue;
      // An opinion after "was" is as good as one that stands next to the thing.
      const bool is_linked = hit.first_word > mention_.end_word() && gap <= kLongestLink &&
                             is_a(mention_.end_word(), kBe);
      nearness = std::max(nearness, kByGap[is_linked ? 0 : gap]);
      strongest = std::max(strongest, hit.is_negated() ? own / 2 : own);
    }
    return nearness + (strongest >= usual_points ? 4 : 2 * strongest >= usual_points ? 2 : 0);
  }

  /// The opinions around it, and the review as a whole, take the same side.
  unsigned for_agreement() const {
    unsigned agreeing = 0;
    unsigned opposing = 0;
    const std::uint32_t from = mention_.first_word - std::min(mention_.first_word, kNeighbourhood);
    const auto start = [](const Opinion& opinion) { return opinion.words.first_word; };
    for (auto near = std::ranges::lower_bound(review_.opinions, from, {}, start);
         near != review_.opinions.end() && start(*near) < mention_.end_word() + kNeighbourhood;
         ++near) {
      agreeing += sign_ * near->points > 0 ? 1 : 0;
      opposing += sign_ * near->points < 0 ? 1 : 0;
    }
    return (opposing == 0 ? 4 : 0) + (agreeing > 1 ? 1 : 0) + (sign_ * review_.points > 0 ? 2 : 0);
  }

  /// In "the room key" the opinion is of the key, and in "easy to slip on" of no slip.
  unsigned for_grammar() const {
    const std::uint32_t next = mention_.end_word();
    const bool ends_name = ends_clause_at(next) || is_a(next, kFunctionWord);
    const bool may_be_verb = !review_.words.starts_clause(mention_.first_word) &&
                             is_a(mention_.first_word - 1, kBeforeVerb);
    return (ends_name ? 3 : 0) + (may_be_verb ? 0 : 4);
  }

  /// A short clause is quoted whole, and has room for little else.
  unsigned for_length() const {
    constexpr std::uint32_t kShortestClause = 4;
    std::uint32_t first = mention_.first_word;
    std::uint32_t end = mention_.end_word();
    while (end - first <= kNeighbourhood && !review_.words.starts_clause(first)) --first;
    while (end - first <= kNeighbourhood && !ends_clause_at(end)) ++end;
    return end - first >= kShortestClause && end - first <= kNeighbourhood ? 2 : 0;
  }

  const JudgedReview& review_;
  const Match& mention_;
  std::span<const Opinion> said_;
  std::int64_t sign_;
  const Language& language_;
};

class WordListModel final : public OpinionModel {
 public:
  explicit WordListModel(std::shared_ptr<const CompiledLexicon> lexicon)
      : lexicon_(std::move(lexicon)) {
    double sum = 0;
    double count = 0;
    for (std::uint32_t term = 0; term < lexicon_->term_count(); ++term) {
      sum += std::abs(static_cast<double>(lexicon_->weight(term).millionths));
      count += lexicon_->weight(term) != Points{} ? 1 : 0;
    }
    if (count > 0) usual_points_ = std::llround(sum / count);
  }

  std::string name() const override {
    return fmt::format("word-list-{:016x}-{:016x}", lexicon_->fingerprint(),
                       or_english(language()).fingerprint());
  }
  const Language* language() const override { return lexicon_->language(); }
  std::int64_t usual_points() const override { return usual_points_; }

  void judge(const ReviewBlock& block, Judgement& judgement) const override {
    const TextMatcher& matcher = lexicon_->text_matcher();
    const std::span<const Match> hits =
        matcher.find(block.words, judgement.scratch<MatchScratch>());
    judgement.opinions.resize(hits.size());
    Attribution attribution(matcher.matcher(), or_english(language()));
    std::span<const Match> mentions = block.mentions;
    std::size_t next = 0;
    for (std::size_t review = block.first; review < block.end; ++review) {
      const std::uint32_t first_word = block.first_word(review);
      const std::uint32_t end_word = block.first_word(review + 1);
      const std::size_t first = next;
      std::int64_t total = 0;
      double mass = 0;
      for (; next < hits.size() && hits[next].first_word < end_word; ++next) {
        const std::int64_t points = lexicon_->points(hits[next]).millionths;
        judgement.opinions[next] = {hits[next], points};
        add_checked(total, points);
        mass += std::abs(static_cast<double>(points));
      }
      judgement.reviews.push_back({total, approval_of(total, mass, usual_points_), {first, next}});

      const std::span<const Match> own = take_before(mentions, end_word);
      if (own.empty()) continue;
      const ReviewMatches found{review, first_word, end_word - first_word,
                                hits.subspan(first, next - first)};
      attribution.set_review(block.words, block.batch.texts_of(review), found);
      std::size_t passed = 0;
      for (const Match& mention : own) {
        const std::span<const Match> said =
            block.reach == ReviewBlock::Reach::kSure
                ? surely_said_of(mention, found.matches, passed, attribution)
                : attribution.said_of(mention);
        const std::size_t begin = said.empty() ? 0 : said.data() - hits.data();
        judgement.mentions.push_back({begin, begin + said.size()});
      }
    }
  }

  unsigned clarity(const JudgedReview& review, std::size_t mention, bool is_praise) const override {
    return ClaritySigns(review, mention, is_praise, or_english(language())).sum(usual_points_);
  }

 private:
  /// `passed` counts the review's hits that end before the mention, and only ever grows.
  std::span<const Match> surely_said_of(const Match& mention, std::span<const Match> hits,
                                        std::size_t& passed, const Attribution& attribution) const {
    while (passed < hits.size() && hits[passed].end_word() <= mention.first_word) ++passed;
    const bool is_near_before =
        passed > 0 && hits[passed - 1].end_word() + kSureReach >= mention.first_word;
    if (passed == hits.size() || hits[passed].first_word > mention.end_word() + kSureReach) {
      if (!is_near_before) return {};
    } else if (const Match& hit = hits[passed]; hit.first_word == mention.first_word &&
                                                hit.word_count == mention.word_count &&
                                                lexicon_->points(hit) != Points{}) {
      return {&hit, 1};  // A word such as "dirty" is its own opinion, whatever is said around it.
    }
    return attribution.said_of(mention);
  }

  std::shared_ptr<const CompiledLexicon> lexicon_;
  std::int64_t usual_points_ = 1;
};

}  // namespace

std::shared_ptr<const OpinionModel> word_list_model(
    std::shared_ptr<const CompiledLexicon> lexicon) {
  return std::make_shared<const WordListModel>(std::move(lexicon));
}

}  // namespace plaudit
