#include "evidence/sentence_collector.h"

#include <algorithm>
#include <tuple>

#include "evidence/quotation.h"
#include "text/characters.h"

namespace plaudit {
namespace {

/// "Great!" is as strong as any sentence, but tells nothing. Up to a point, length adds merit.
constexpr std::size_t kTellingBytes = 60;
constexpr std::size_t kBytesPerMerit = 2;

bool reads_the_same(const Quotation& one, const Quotation& other) {
  return std::tie(one.before, one.hit, one.after) == std::tie(other.before, other.hit, other.after);
}

}  // namespace

void SentenceCollector::add(const Batch& batch, const ReadReview& review) {
  const std::optional<int> approval = review.approval;
  if (!approval) return;
  tally_.total.millionths += Points::whole(*approval).millionths;
  ++tally_.reviews;
  if (most_ == 0) return;
  offer(batch, review, *approval, /*raises=*/true);
  offer(batch, review, *approval, /*raises=*/false);
}

void SentenceCollector::offer(const Batch& batch, const ReadReview& review, int approval,
                              bool raises) {
  const int sign = raises ? 1 : -1;
  const ReadReview::Remark* strongest = nullptr;
  int strength = 0;
  for (const ReadReview::Remark& remark : review.remarks) {
    const std::size_t bytes = marks_things_ ? 0 : remark.bytes.end - remark.bytes.begin;
    const int own =
        sign * remark.stance + static_cast<int>(std::min(bytes, kTellingBytes) / kBytesPerMerit);
    if (sign * remark.stance > 0 && own > strength) {
      std::tie(strongest, strength) = std::pair(&remark, own);
    }
  }
  if (strongest == nullptr) return;

  // An approval has half the range of a stance, and counts as much.
  const int merit = strength + 2 * sign * approval;
  const auto order = [](const Candidate& one) {
    return std::pair(-one.merit, one.sentence.quotation.row);
  };
  const std::pair own_order(-merit, batch.rows[review.review]);
  std::vector<Candidate>& best = best_[raises ? 1 : 0];
  if (best.size() == most_ && order(best.back()) < own_order) return;

  const std::string_view text = batch.texts_of(review.review)[strongest->column];
  const Span bytes = strongest->bytes;
  Quotation quotation = marks_things_ ? quote(text, bytes) : quote_alone(text, bytes);
  quotation.row = batch.rows[review.review];
  quotation.column = strongest->column;
  quotation.begin = count_code_points(text.substr(0, bytes.begin));
  quotation.end =
      quotation.begin + count_code_points(text.substr(bytes.begin, bytes.end - bytes.begin));
  const auto same = std::ranges::find_if(best, [&](const Candidate& other) {
    return reads_the_same(other.sentence.quotation, quotation);
  });
  if (same != best.end() && order(*same) < own_order) return;
  if (same != best.end()) best.erase(same);
  best.insert(std::ranges::lower_bound(best, own_order, {}, order),
              {merit, {raises, approval, std::move(quotation)}});
  if (best.size() > most_) best.pop_back();
}

Explanation SentenceCollector::explanation(std::string_view id) const {
  Explanation explanation{.id = std::string(id), .tally = tally_, .points = tally_.total};
  for (const std::size_t side : {1, 0}) {
    for (const Candidate& one : best_[side]) explanation.sentences.push_back(one.sentence);
  }
  return explanation;
}

}  // namespace plaudit
