#include "reader/reader.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "reader/model.h"
#include "reader/network.h"
#include "reader/tokenizer.h"

namespace plaudit::reader {
namespace {

/// Sentences are gathered up to this many tokens. The first such passage tells the language.
constexpr std::size_t kPassageTokens = 256;
/// A language must lead every other by this many votes, and English by more, since English lists
/// leave out what is said to be in another language. Eight votes are odds of e to 1.
constexpr int kLeastLead = 2;
constexpr int kLeastLeadOverEnglish = 10;
constexpr std::size_t kEnglish = 0;

/// A sentence is split only between parts whose polarity is this clear: odds of 3 to 1.
constexpr int kClearPolarity = (11 << kPointBits) / 10;

/// Where the side is clear, a view is likelier too, and there is more to lose by taking none. So
/// this many fifths of the polarity, up to a limit, count towards having a view.
constexpr int kPolarityFifths = 2;
constexpr int kMostCountedPolarity = 4 << kPointBits;

/// In an approval a stance weighs its square plus this, as strong words tell most about the stars.
constexpr int kBaseWeight = 200;
/// A review with both sides is mixed if its approval is this near to 50.
constexpr int kMixedWithin = 10;

/// The place of a logit in the model's tables.
std::size_t table_place(std::int64_t logit) {
  return std::clamp<std::int64_t>((logit >> (kPointBits - kByteBits)) + 128, 0, 255);
}

using Votes = std::array<std::int32_t, kMostLanguages>;

Votes with_head_starts(const Model& model, Votes votes) {
  for (std::size_t at = 0; at < kMostLanguages; ++at) votes[at] += model.head_starts[at];
  return votes;
}

std::size_t leader(const Votes& votes) {
  std::int32_t most = votes[0];
  for (const std::int32_t each : votes) most = std::max(most, each);
  return std::ranges::find(votes, most) - votes.begin();
}

}  // namespace

/// Weighted sums of judgements.
struct Pool {
  std::int64_t polarity = 0;
  std::int64_t view = 0;
  std::int64_t strength = 0;
  std::int64_t weight = 0;

  void add(Judgement judgement, std::int64_t share) {
    *this +=
        {judgement.polarity * share, judgement.view * share, judgement.strength * share, share};
  }

  void operator+=(const Pool& other) {
    polarity += other.polarity;
    view += other.view;
    strength += other.strength;
    weight += other.weight;
  }

  bool has_view(int least_view) const {
    const std::int64_t clarity = std::min(std::abs(polarity), kMostCountedPolarity * weight);
    return weight != 0 && view + clarity * kPolarityFifths / 5 >= least_view * weight;
  }

  /// A thing's own tokens mostly tell its side, but its clause tells as well as they do whether
  /// anything is being judged, and how strongly.
  Pool within(const Pool& clause) const {
    if (weight == 0) return {};
    const auto blend = [&](std::int64_t own, std::int64_t around, int own_quarters) {
      return own_quarters * own / weight + (4 - own_quarters) * around / clause.weight;
    };
    return {blend(polarity, clause.polarity, 3), blend(view, clause.view, 2),
            blend(strength, clause.strength, 2), 4};
  }

  /// 1 for clear praise, -1 for a clear complaint, and otherwise 0.
  int clear_side() const {
    if (view <= 0 || std::abs(polarity) < kClearPolarity * weight) return 0;
    return polarity > 0 ? 1 : -1;
  }

  /// The strength, lessened by any doubt about the side or about there being one.
  Stance stance(const Model& model, int least_view) const {
    if (!has_view(least_view)) return 0;
    const auto chance = [&](std::int64_t sum) { return model.logistic[table_place(sum / weight)]; };
    const std::int64_t sureness = 2 * chance(std::abs(polarity)) - 256;
    const auto size = std::clamp<std::int64_t>(
        (100 * sureness * chance(view) * chance(strength) + (1 << 23)) >> 24, 1, 100);
    return static_cast<Stance>(polarity >= 0 ? size : -size);
  }
};

struct PooledClause {
  std::size_t end;  ///< In bytes.
  Pool pool;
};

void Approval::add(Stance stance) {
  if (stance == 0) return;
  const int size = std::abs(stance);
  const int weight = size * size + kBaseWeight;
  (stance > 0 ? praise_ : complaint_) += weight * size;
  weight_ += weight;
}

std::optional<int> Approval::value() const {
  if (weight_ == 0) return std::nullopt;
  const std::int64_t lead = praise_ - complaint_;
  // Rounded away from 50, so that the faintest praise is still praise.
  const auto distance = static_cast<int>((std::abs(lead) + 2 * weight_ - 1) / (2 * weight_));
  return lead > 0 ? 50 + distance : 50 - distance;
}

Side Approval::side() const {
  const std::optional<int> approval = value();
  if (!approval) return Side::kNone;
  if (praise_ != 0 && complaint_ != 0 && std::abs(*approval - 50) <= kMixedWithin) {
    return Side::kMixed;
  }
  return *approval > 50 ? Side::kPraise : Side::kComplaint;
}

class Reader::Work {
 public:
  explicit Work(const Model& model) : network_(model), model_(model) {}

  void read(std::string_view text, Heading heading, Review& review, std::span<Thing> things,
            std::vector<Clause>* clauses, bool only_things = false) {
    for (Thing& thing : things) thing.stance = 0;
    Tokenizer tokenizer(model_, text, heading);
    gather(tokenizer);
    const bool is_foreign = (model_.homograph_languages >> vote(review) & 1) != 0;
    for (; !sentences_.empty(); gather(tokenizer)) {
      for (const Tokenizer::Sentence& sentence : sentences_) {
        if (only_things && things.empty()) return;
        if (only_things && things.front().begin >= sentence.tokens.back().end) continue;
        judge_sentence(sentence, is_foreign ? model_.homographs : 0);
        add_clauses(sentence, review.approval, clauses);
        things = things.subspan(judge_things(sentence.tokens, things));
      }
    }
  }

  void vote_on_language(std::string_view text, Review& review) {
    Tokenizer tokenizer(model_, text, Heading::kNone);
    gather(tokenizer);
    vote(review);
  }

  const Model& model() const { return model_; }

 private:
  void gather(Tokenizer& tokenizer) {
    const Row* const rows = model_.rows();
    sentences_.clear();
    for (token_count_ = 0; token_count_ < kPassageTokens;) {
      const Tokenizer::Sentence sentence = tokenizer.next(&tokens_[token_count_]);
      if (sentence.tokens.empty()) break;
      sentences_.push_back(sentence);
      for (const Token& token : sentence.tokens) __builtin_prefetch(rows + token.entry.row());
      token_count_ += sentence.tokens.size();
    }
  }

  /// Returns the language that leads in the review so far.
  std::size_t vote(Review& review) const {
    std::array<std::uint16_t, kMostLanguages> votes{};
    static_assert((kPassageTokens + kMostSentenceTokens) * kMostVotes <= UINT16_MAX);
    // A byte holds the votes of a few tokens, so those are added eight languages at a time.
    constexpr std::size_t kTogether = UINT8_MAX / kMostVotes;
    using Words = std::array<std::uint64_t, kMostLanguages / 8>;
    for (std::size_t first = 0; first < token_count_; first += kTogether) {
      Words few{};
      for (std::size_t token = first; token < first + kTogether; ++token) {
        const Entry entry = token < token_count_ ? tokens_[token].entry : Entry{};
        const auto own = std::bit_cast<Words>(model_.language_profiles[entry.language_profile()]);
        for (std::size_t at = 0; at < few.size(); ++at) few[at] += own[at];
      }
      const auto bytes = std::bit_cast<std::array<std::uint8_t, kMostLanguages>>(few);
      for (std::size_t at = 0; at < kMostLanguages; ++at) votes[at] += bytes[at];
    }
    for (std::size_t at = 0; at < kMostLanguages; ++at) review.language_votes[at] += votes[at];
    return leader(with_head_starts(model_, review.language_votes));
  }

  void judge_sentence(const Tokenizer::Sentence& sentence, std::uint32_t homographs) {
    const std::size_t count = sentence.tokens.size();
    for (std::size_t at = 0; at < count; ++at) {
      const std::uint32_t row = sentence.tokens[at].entry.row();
      rows_[at] = row < homographs ? row + homographs : row;
    }
    network_.judge(std::span(rows_).first(count), sentence.heading, judgements_.data());
  }

  /// Cuts the sentence at pauses and contrasts, and joins the parts again up to where the side
  /// changes. A part with no clear side stays with the one before it.
  void add_clauses(const Tokenizer::Sentence& sentence, Approval& approval,
                   std::vector<Clause>* clauses) {
    pooled_.clear();
    const std::span<const Token> tokens = sentence.tokens;
    Pool clause;
    std::size_t first = 0;
    int side = 0;
    const auto finish_clause = [&](std::size_t end) {
      const Stance stance = clause.stance(model_, model_.least_sentence_view);
      approval.add(stance);
      pooled_.push_back({end, clause});
      if (clauses != nullptr) clauses->push_back({tokens[first].begin, end, stance, first == 0});
    };
    for (std::size_t from = 0, to = 0; from < tokens.size(); from = to) {
      Pool part;
      do {
        part.add(judgements_[to], model_.exponential[table_place(judgements_[to].attention)]);
        ++to;
      } while (to < tokens.size() && tokens[to - 1].entry.role() < Role::kPause &&
               tokens[to].entry.role() != Role::kContrast);
      const int part_side = to - from > 1 ? part.clear_side() : 0;
      if (part_side * side < 0) {
        finish_clause(tokens[from - 1].end);
        clause = {};
        first = from;
      }
      if (part_side != 0) side = part_side;
      clause += part;
    }
    finish_clause(sentence.end);
  }

  /// Judges the things that begin before the end of these tokens, and returns their count.
  std::size_t judge_things(std::span<const Token> tokens, std::span<Thing> things) const {
    std::size_t count = 0;
    auto clause = pooled_.begin();
    for (std::size_t first = 0; count < things.size() && things[count].begin < tokens.back().end;) {
      Thing& thing = things[count++];
      while (tokens[first].end <= thing.begin) ++first;
      while (clause + 1 != pooled_.end() && clause->end <= tokens[first].begin) ++clause;
      Pool pool;
      for (std::size_t at = first; at < tokens.size() && tokens[at].begin < thing.end; ++at) {
        pool.add(judgements_[at], 1);
      }
      thing.stance = pool.within(clause->pool).stance(model_, model_.least_thing_view);
    }
    return count;
  }

  Network network_;
  const Model& model_;
  std::array<Token, kPassageTokens + kMostSentenceTokens> tokens_{};
  std::size_t token_count_ = 0;
  std::vector<Tokenizer::Sentence> sentences_;
  std::vector<PooledClause> pooled_;  ///< Of the last sentence.
  std::array<std::uint32_t, kMostSentenceTokens> rows_{};
  std::array<Judgement, kMostSentenceTokens> judgements_{};
};

Reader::Reader(const Model& model) : work_(std::make_unique<Work>(model)) {}
Reader::Reader(Reader&&) noexcept = default;
Reader& Reader::operator=(Reader&&) noexcept = default;
Reader::~Reader() = default;

void Reader::read(std::string_view text, Heading heading, Review& review, std::span<Thing> things,
                  std::vector<Clause>* clauses) {
  work_->read(text, heading, review, things, clauses);
}

void Reader::read_things(std::string_view text, Heading heading, Review earlier,
                         std::span<Thing> things) {
  work_->read(text, heading, earlier, things, nullptr, /*only_things=*/true);
}

void Reader::vote_on_language(std::string_view text, Review& review) {
  work_->vote_on_language(text, review);
}

std::string_view Reader::language(const Review& review) const {
  const Model& model = work_->model();
  const Votes votes = with_head_starts(model, review.language_votes);
  const std::size_t best = leader(votes);
  // An unlikely language is named only on better evidence.
  const int doubt = std::max(0, -model.head_starts[best]);
  const auto is_near = [&](std::int32_t other) {
    return other > votes[best] - kLeastLead - doubt / 2;
  };
  const bool may_be_english = votes[best] < votes[kEnglish] + kLeastLeadOverEnglish + doubt;
  const bool is_clear = review.language_votes[best] > 0 && (best == kEnglish || !may_be_english) &&
                        std::ranges::count_if(votes, is_near) == 1;
  return is_clear ? model.languages[best] : "und";
}

}  // namespace plaudit::reader
