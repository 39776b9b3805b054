#include "rank/reader_model.h"

#include <limits>

#include "rank/batch_reader.h"

namespace plaudit {
namespace {

/// The points of a mention that will be counted and may be quoted. A faint stance is often that of
/// a plain fact, as in "we booked a room", so its clause and its review must bear it out. Narrative
/// reads as a faint complaint more often than as praise. Under cons, nothing is praised.
std::int64_t sure_points(std::int64_t own, std::int64_t clause, std::int64_t review,
                         bool is_under_cons) {
  constexpr std::int64_t kLeastPraise = 20 * kPointsPerStance;
  constexpr std::int64_t kLeastComplaint = 30 * kPointsPerStance;
  const std::int64_t support = (4 * own + 2 * clause + review) / 7;
  const std::int64_t points = (2 * own + clause) / 3;
  if (own > 0) return !is_under_cons && support >= kLeastPraise && points > 0 ? points : 0;
  return own < 0 && -support >= kLeastComplaint && points < 0 ? points : 0;
}

/// Turns the reader's bytes into a block's words, and back.
class BlockReader {
 public:
  void read(const ReviewBlock& block, Judgement& judgement) {
    std::span<const Match> mentions = block.mentions;
    for (std::size_t review = block.first; review < block.end; ++review) {
      const std::size_t first_opinion = judgement.opinions.size();
      reader_.start(block.batch, review);
      said_.clear();
      for (std::size_t column = 0; column < block.batch.text_columns; ++column) {
        const std::size_t text = (review - block.first) * block.batch.text_columns + column;
        const std::uint32_t end_word = block.words.first_word(text + 1);
        const std::span<const Match> own = take_before(mentions, end_word);
        reader_.read({block.words, block.words.first_word(text), end_word, own});
        add_clauses(block.words, block.words.first_word(text), end_word, judgement.opinions);
        for (std::size_t at = 0; at < own.size(); ++at) {
          said_.push_back({{0, own[at].first_word, own[at].word_count},
                           reader_.things()[at].stance * kPointsPerStance});
        }
      }
      add_review(first_opinion, judgement);
      add_mentions(block, judgement);
    }
  }

 private:
  /// The text has the words from `word` up to `end_word`. A clause of emoji alone has none, and so
  /// counts only in the review's approval.
  void add_clauses(const WordBuffer& words, std::uint32_t word, std::uint32_t end_word,
                   std::vector<Opinion>& opinions) const {
    const auto first_from = [&](std::size_t byte) {
      return word = words.first_word_from(byte, word, end_word);
    };
    for (const reader::Clause& clause : reader_.clauses()) {
      if (clause.stance == 0) continue;
      const std::uint32_t first = first_from(clause.begin);
      const auto count = static_cast<std::uint16_t>(std::min<std::uint32_t>(
          first_from(clause.end) - first, std::numeric_limits<std::uint16_t>::max()));
      if (count > 0) opinions.push_back({{0, first, count}, clause.stance * kPointsPerStance});
    }
  }

  void add_review(std::size_t first_opinion, Judgement& judgement) const {
    constexpr int kEven = 50;
    std::vector<Opinion>& opinions = judgement.opinions;
    Judgement::Review review{
        .approval = (reader_.approval().value().value_or(kEven) - kEven) * Points::kScale / kEven,
        .opinions = {first_opinion, opinions.size()},
        .language = reader_.language()};
    for (const Opinion& clause : judgement[review.opinions]) review.points += clause.points;
    judgement.reviews.push_back(review);
  }

  void add_mentions(const ReviewBlock& block, Judgement& judgement) const {
    const Judgement::Review& review = judgement.reviews.back();
    for (Opinion said : said_) {
      if (block.reach == ReviewBlock::Reach::kSure) {
        const std::uint32_t word = said.words.first_word;
        const Opinion* clause = clause_at(judgement[review.opinions], word);
        const std::size_t column = block.words.text_of(word) % block.batch.text_columns;
        said.points =
            sure_points(said.points, clause != nullptr ? clause->points : 0, review.approval,
                        block.batch.headings[column] == ColumnHeading::kCons);
      }
      const std::size_t begin = judgement.opinions.size();
      if (said.points != 0) judgement.opinions.push_back(said);
      judgement.mentions.push_back({begin, judgement.opinions.size()});
    }
  }

  BatchReader reader_;
  std::vector<Opinion> said_;  // Of each of a review's mentions.
};

class ReaderModel final : public OpinionModel {
 public:
  std::string name() const override { return findings_name(); }
  const Language* language() const override { return nullptr; }
  std::int64_t usual_points() const override { return Points::kScale / 2; }

  void judge(const ReviewBlock& block, Judgement& judgement) const override {
    judgement.scratch<BlockReader>().read(block, judgement);
  }

  /// The stance is strong, and so is its clause's, which is short enough to be quoted whole. The
  /// review takes the same side.
  unsigned clarity(const JudgedReview& review, std::size_t mention, bool is_praise) const override {
    constexpr std::int64_t kForStance = 13;
    constexpr std::int64_t kForClause = 8;
    constexpr unsigned kForLength = 3;
    constexpr unsigned kForReview = 2;
    constexpr std::uint32_t kFewestWords = 4;
    constexpr std::uint32_t kMostWords = 20;
    const auto share_of = [&](std::int64_t most, std::int64_t points) {
      constexpr std::int64_t kStrong = 70 * kPointsPerStance;
      return static_cast<unsigned>(
          most * std::clamp<std::int64_t>(is_praise ? points : -points, 0, kStrong) / kStrong);
    };
    unsigned sum = 1 + ((is_praise ? review.approval > 0 : review.approval < 0) ? kForReview : 0);
    for (const Opinion& said : review.said_of(mention)) sum += share_of(kForStance, said.points);
    const Opinion* clause = clause_at(review.opinions, review.mentions[mention].first_word);
    if (clause == nullptr) return sum;
    const std::uint32_t length = clause->words.word_count;
    return sum + share_of(kForClause, clause->points) +
           (length >= kFewestWords && length <= kMostWords ? kForLength : 0);
  }
};

}  // namespace

const Opinion* clause_at(std::span<const Opinion> clauses, std::uint32_t word) {
  const auto clause = std::ranges::upper_bound(
      clauses, word, {}, [](const Opinion& own) { return own.words.end_word(); });
  return clause == clauses.end() || clause->words.first_word > word ? nullptr : &*clause;
}

const std::shared_ptr<const OpinionModel>& reader_model() {
  static const std::shared_ptr<const OpinionModel> model = std::make_shared<const ReaderModel>();
  return model;
}

}  // namespace plaudit
