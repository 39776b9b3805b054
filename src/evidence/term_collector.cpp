#include "evidence/term_collector.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace plaudit {
namespace {

constexpr std::uint32_t kDeniedKey = std::uint32_t{1} << 31;

std::uint32_t key_of(const Match& match) {
  return 2 * match.term + (match.flipped ? 1 : 0) + (match.denied ? kDeniedKey : 0);
}
std::uint32_t term_of(std::uint32_t key) { return key % kDeniedKey / 2; }
Match match_of(std::uint32_t key) { return {term_of(key), 0, 0, key % 2 == 1, key >= kDeniedKey}; }
bool is_negated(std::uint32_t key) { return key != 2 * term_of(key); }

std::uint64_t magnitude(Points points) {
  const auto bits = static_cast<std::uint64_t>(points.millionths);
  return points.millionths < 0 ? -bits : bits;
}

/// A term's sample is the rows with the lowest hashes. That is even over the whole input, and
/// independent of the order of arrival. The mix is SplitMix64's, which gives no two rows one hash.
std::uint64_t row_hash(std::uint32_t key, std::uint64_t row) {
  std::uint64_t bits = row + (key + std::uint64_t{1}) * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

}  // namespace

TermCollector::TermCollector(const CompiledLexicon& lexicon, std::size_t points_column)
    : lexicon_(lexicon),
      points_column_(points_column),
      tally_row_(kFirstCategory + lexicon.categories().size()) {}

void TermCollector::count(const MatchedReview& review) {
  lexicon_.add_review(review.found, tally_row_.data());
  for (const Match& match : review.found.matches) ++counts_[key_of(match)];
}

void TermCollector::sample(const MatchedReview& review, std::size_t sample_size) {
  if (sample_size == 0) return;
  ReviewQuoter quoter(review.batch, review.words, review.found.review);
  for (const Match& match : review.found.matches) {
    const Key key = key_of(match);
    if (!counts_.contains(key)) continue;
    const auto hash_of = [key](const UncutQuotation& quotation) {
      return row_hash(key, quotation.row);
    };
    Reservoir& sample = samples_[key];
    if (std::exchange(sample.last_row, review.row()) == review.row()) continue;
    std::vector<UncutQuotation>& heap = sample.heap;
    if (heap.size() == sample_size) {
      if (row_hash(key, review.row()) > hash_of(heap.front())) continue;
      std::ranges::pop_heap(heap, {}, hash_of);
      heap.pop_back();
    }
    heap.push_back(quoter.uncut(match));
    std::ranges::push_heap(heap, {}, hash_of);
  }
}

std::vector<TermCollector::Line> TermCollector::strongest_first() const {
  std::vector<Line> lines;
  std::vector<std::int64_t> row(tally_row_.size());
  for (const auto& [key, count] : counts_) {
    row[kTotal] = row[points_column_] = 0;
    lexicon_.add_hits(lexicon_.form(match_of(key)), count, row.data());
    if (points_column_ == kTotal || row[points_column_] != 0) {
      lines.push_back({key, count, {row[points_column_]}});
    }
  }
  std::ranges::sort(lines, [&](const Line& a, const Line& b) {
    if (magnitude(a.points) != magnitude(b.points)) {
      return magnitude(a.points) > magnitude(b.points);
    }
    return std::tie(b.count, lexicon_.spelling(term_of(a.key)), a.key) <
           std::tie(a.count, lexicon_.spelling(term_of(b.key)), b.key);
  });
  return lines;
}

void TermCollector::keep_strongest(std::size_t most) {
  decltype(counts_) kept;
  std::size_t raising = 0;
  std::size_t lowering = 0;
  for (const auto& [key, count, points] : strongest_first()) {
    if (points != Points{} && ++(points > Points{} ? raising : lowering) <= most) kept[key] = count;
  }
  counts_ = std::move(kept);
}

Explanation TermCollector::explanation(std::string_view id, std::size_t most_quoted) const {
  Explanation explanation{std::string(id),
                          tally_from_row(tally_row_.data(), lexicon_.categories().size()),
                          {tally_row_[points_column_]}};
  std::size_t raising = 0;
  std::size_t lowering = 0;
  for (const auto& [key, count, points] : strongest_first()) {
    TermEvidence term{lexicon_.spelling(term_of(key)), is_negated(key), count, points};
    const auto sample = samples_.find(key);
    if (++(points < Points{} ? lowering : raising) <= most_quoted && sample != samples_.end()) {
      for (const UncutQuotation& uncut : sample->second.heap) {
        term.quotations.push_back(uncut.cut());
      }
      std::ranges::sort(term.quotations, {}, &Quotation::row);
    }
    explanation.terms.push_back(std::move(term));
  }
  return explanation;
}

}  // namespace plaudit
