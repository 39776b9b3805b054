#include "browse/review_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <tuple>

#include "base/messages.h"
#include "browse/review_day.h"
#include "evidence/quotation.h"
#include "opinion/stances.h"
#include "rank/compiled_lexicon.h"
#include "rank/foreign_reviews.h"
#include "rank/order.h"
#include "rank/review_reader.h"
#include "text/characters.h"
#include "text/word_blocks.h"

namespace plaudit {
namespace {

/// The query, compiled. Threads share it.
struct Criteria {
  Criteria(const Scorer& own, const ReviewQuery& given)
      : scorer(own),
        query(given),
        subject(given.subject.value_or(Subject())),
        rules(scorer.model(), subject.terms, subject.unwanted, subject.problems) {
    if (!given.term) return;
    const std::string wanted = fold(given.term->spelling);
    const CompiledLexicon& lexicon = scorer.compiled();
    const std::size_t count = lexicon.term_count();
    while (term < count && fold(lexicon.spelling(term)) != wanted) ++term;
    if (term == count) {
      throw option_error(fmt::format("the lexicon has no term \"{}\"", given.term->spelling));
    }
  }

  bool asks_for_whole_approval() const { return scorer.is_reader() && !query.subject; }

  const Scorer& scorer;
  const ReviewQuery& query;
  Subject subject;
  StanceRules rules;
  std::uint32_t term = 0;
};

/// What counts in a review that meets the query.
struct Finding {
  Points points;
  std::int64_t approval = 0;  ///< Of the subject, in millionths from -1 to 1.
  std::vector<Opinion> hits;
  std::vector<Opinion> mentions;  ///< With no points.
};

class ReviewFinder {
 public:
  explicit ReviewFinder(const Criteria& criteria)
      : criteria_(criteria), stances_(criteria.rules), reader_(criteria.scorer) {}

  /// Calls `visit(review)` for each review that meets the query.
  template <class Visit>
  void choose(const Batch& batch, const Visit& visit) {
    const std::optional<Side> side = criteria_.query.side;
    if (criteria_.asks_for_whole_approval()) {
      const auto wanted = side == Side::kPraise ? reader::Side::kPraise : reader::Side::kComplaint;
      return reader_.for_each_review(batch, [&](const ReadReview& read) {
        if (side ? read.side == wanted : read.approval.has_value()) visit(read.review);
      });
    }
    find(batch, [&](std::size_t review, const Finding& found) {
      if (criteria_.scorer.is_for_english() && foreign_.includes(batch, review)) return;
      if (!side || (*side == Side::kPraise ? found.points > Points{} : found.points < Points{})) {
        visit(review);
      }
    });
  }

  /// Only the reviews that are shown are worth counting code points in.
  void describe(ListedReview& review) {
    const Batch batch{.text_columns = review.texts.size(),
                      .headings = review.headings,
                      .rows = {review.row},
                      .ids = {review.id},
                      .texts = {review.texts.begin(), review.texts.end()}};
    const auto marks_of = [&](const std::vector<Opinion>& opinions) {
      std::vector<ListedReview::Mark> marks;
      ReviewQuoter quoter(batch, words_, 0);
      for (const auto& [words, points] : opinions) {
        const Quotation place = quoter(words);
        marks.push_back({place.column, place.begin, place.end, Points{points}});
      }
      return marks;
    };
    find(batch, [&](std::size_t, const Finding& found) {
      constexpr std::int64_t kEven = 50;
      review.points = found.points;
      review.hits = marks_of(found.hits);
      review.mentions = marks_of(found.mentions);
      if (criteria_.scorer.is_reader() && found.approval != 0) {
        review.approval = kEven + rounded_quotient(kEven * found.approval, Points::kScale);
      }
    });
    if (!criteria_.asks_for_whole_approval()) return;
    reader_.for_each_review(batch,
                            [&](const ReadReview& read) { review.approval = read.approval; });
  }

 private:
  /// Calls `visit(review, finding)` for each review with the subject or the term, on either side.
  template <class Visit>
  void find(const Batch& batch, const Visit& visit) {
    for_each_word_block(batch, words_, [&](std::size_t first, std::size_t end) {
      stances_.for_each_review(batch, words_, first, end, [&](const JudgedReview& found) {
        finding_.hits.clear();
        finding_.mentions.clear();
        const bool is_relevant = criteria_.query.subject ? read_subject(found) : read_hits(found);
        if (is_relevant) visit(found.review, finding_);
      });
    });
  }

  bool read_subject(const JudgedReview& found) {
    const Subject& subject = criteria_.subject;
    if (std::ranges::count(stances_.topics(), subject.topic) == 0) return false;
    const StanceReader::Stance& stance = stances_.stance(subject.topic);
    finding_.points = {subject.is_mirrored ? -stance.points : stance.points};
    finding_.approval = (subject.is_mirrored ? -1 : 1) * stances_.approval(subject.topic);
    for (const Match& mention : found.mentions) {
      if (std::ranges::count(subject.terms[mention.term].topics, subject.topic) == 0) continue;
      finding_.mentions.push_back({mention, 0});
    }
    std::vector<Opinion>& hits = finding_.hits;
    for (std::uint32_t at = stance.last_remark; at != StanceReader::kNone;) {
      const StanceReader::Remark& remark = stances_.remarks()[at];
      const Opinion problem{remark.words, remark.points};
      const std::span<const Opinion> said = remark.mention != StanceReader::kNone
                                                ? found.said_of(remark.mention)
                                                : std::span(&problem, 1);
      hits.insert(hits.end(), said.begin(), said.end());
      at = remark.previous;
    }
    std::ranges::sort(hits, {}, [](const Opinion& hit) { return hit.words.first_word; });
    hits.erase(std::unique(hits.begin(), hits.end()), hits.end());
    return true;
  }

  bool read_hits(const JudgedReview& found) {
    const std::optional<ReviewQuery::Term>& term = criteria_.query.term;
    finding_.points = {term ? 0 : found.points};
    for (const Opinion& hit : found.opinions) {
      if (term) {
        if (hit.words.term != criteria_.term || term->is_negated == !hit.words.is_negated()) {
          continue;
        }
        add_checked(finding_.points.millionths, hit.points);
      }
      finding_.hits.push_back(hit);
    }
    return !term || !finding_.hits.empty();
  }

  const Criteria& criteria_;
  WordBuffer words_{WordBuffer::Positions::kKeep};
  StanceReader stances_;
  ReviewReader reader_;
  ForeignReviews foreign_;
  Finding finding_;
};

bool is_newer(const ListedReview& a, const ListedReview& b) {
  return std::tie(b.day, a.row) < std::tie(a.day, b.row);
}

/// The newest reviews so far, as a heap with the oldest of them on top.
struct Newest {
  std::size_t most;
  std::mutex mutex;
  ReviewList list;
};

class ListWorker : public BatchWorker {
 public:
  ListWorker(const Criteria& criteria, Newest& newest)
      : query_(criteria.query), finder_(criteria), newest_(newest) {}

  void process(const Batch& batch) override {
    chosen_.clear();
    for (std::size_t review = 0; review < batch.size(); ++review) {
      if (query_.only_rows && !std::ranges::binary_search(*query_.only_rows, batch.rows[review])) {
        continue;
      }
      if (query_.entity.empty() || batch.ids[review] == query_.entity) chosen_.push_back(review);
    }
    if (query_.subject || query_.term || query_.side || query_.only_counted) {
      keep_those_found(batch);
    }
    const std::lock_guard lock(newest_.mutex);
    for (const std::size_t review : chosen_) offer(batch, review);
  }

 private:
  void keep_those_found(const Batch& batch) {
    Batch some{.text_columns = batch.text_columns};
    for (const std::size_t review : chosen_) some.add_review_of(batch, review);
    std::size_t kept = 0;
    finder_.choose(some, [&](std::size_t at) { chosen_[kept++] = chosen_[at]; });
    chosen_.resize(kept);
  }

  void offer(const Batch& batch, std::size_t review) {
    ++newest_.list.total;
    ListedReview listed{batch.rows[review], day_of_review(batch, review)};
    std::vector<ListedReview>& heap = newest_.list.reviews;
    if (heap.size() == newest_.most) {
      if (heap.empty() || !is_newer(listed, heap.front())) return;
      std::ranges::pop_heap(heap, is_newer);
      heap.pop_back();
    }
    listed.id = batch.ids[review];
    listed.headings = batch.headings;
    for (const std::string_view text : batch.texts_of(review)) listed.texts.emplace_back(text);
    for (std::size_t column = kFirstColumnAttribute; column < batch.attribute_columns; ++column) {
      listed.cells.emplace_back(batch.attribute(review, column));
    }
    heap.push_back(std::move(listed));
    std::ranges::push_heap(heap, is_newer);
  }

  const ReviewQuery& query_;
  ReviewFinder finder_;
  Newest& newest_;
  std::vector<std::size_t> chosen_;
};

}  // namespace

ReviewList list_reviews(const Reviews& reviews, const Scorer& scorer, const ReviewQuery& query,
                        const RunOptions& run) {
  const Criteria criteria(scorer, query);
  StringTable entity;
  entity.insert(query.entity);
  ScanRequest request = request_with_dates(query.columns);
  request.needs_id = query.needs_id || !query.entity.empty();
  request.counting = counting_for(scorer.is_reader() && !query.only_rows);
  request.needs_findings = scorer.is_reader() && (query.subject || query.side);
  if (!query.entity.empty()) request.only_ids = &entity;
  Newest newest{query.offset + query.limit};
  scan_with<ListWorker>(reviews, request, run, criteria, newest);

  std::vector<ListedReview>& page = newest.list.reviews;
  std::ranges::sort_heap(page, is_newer);
  page.erase(page.begin(), page.begin() + std::min(query.offset, page.size()));
  ReviewFinder finder(criteria);
  for (ListedReview& review : page) finder.describe(review);
  return std::move(newest.list);
}

}  // namespace plaudit
