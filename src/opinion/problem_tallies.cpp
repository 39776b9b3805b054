#include "opinion/problem_tallies.h"

#include "engine/scan.h"
#include "evidence/quotation.h"
#include "problem/problem_finder.h"
#include "rank/reader_model.h"
#include "select/rating.h"
#include "text/word_blocks.h"

namespace plaudit {
namespace {

struct ProblemJob {
  explicit ProblemJob(const ProblemPlan& given) : plan(given), rules(given.wordings) {
    if (!plan.entity.empty()) ids.insert(plan.entity);
  }

  ScanRequest request() const {
    ScanRequest request{.needs_id = !plan.entity.empty(),
                        .may_be_one_entity = true,
                        .attributes = {{.is_required = false, .is_rating = true}},
                        .counting = Counting::kLeavesOut,
                        .needs_findings = true,
                        .only_ids = plan.entity.empty() ? nullptr : &ids};
    if (!plan.along_column.empty()) request.attributes.push_back({plan.along_column});
    plan.parts.ask_for(request);
    if (!request.needs_dates && plan.along_column.empty()) {
      request.needs_dates = request.keeps_undated = true;
      request.period_of = [](Day day) { return period_of(day, Period::kMonth); };
    }
    return request;
  }

  static constexpr std::size_t kRating = 0;
  static constexpr std::size_t kAlong = 1;

  const ProblemPlan& plan;
  ProblemRules rules;
  StringTable ids;
};

/// Reads the plan's reviews, for one thread.
class ProblemScanner {
 public:
  using Findings = std::span<const ProblemFinder::Finding>;

  explicit ProblemScanner(const ProblemJob& job) : job_(job), finder_(job.rules, job.plan.scope) {}

  /// Calls `visit(batch, review, findings, problems)`, where `problems` has each that is not denied
  /// once. The batch may be a part of `all`, without its attributes: place_in_all() leads to those.
  template <class Visit>
  void for_each_review(const Batch& all, Visit&& visit) {
    const Batch& batch = job_.plan.entity.empty() ? all : chosen_of(all);
    for_each_word_block(batch, words_, [&](std::size_t first, std::size_t end) {
      finder_.start(words_);
      reader_model()->for_each_review(
          {batch, words_, first, end, {}}, judgement_, [&](const JudgedReview& review) {
            const Findings findings = finder_.find(batch, review);
            problems_.clear();
            for (const ProblemFinder::Finding& finding : findings) {
              if (!finding.is_denied && std::ranges::count(problems_, finding.problem) == 0) {
                problems_.push_back(finding.problem);
              }
            }
            visit(batch, review, findings, std::span<const std::uint32_t>(problems_));
          });
    });
  }

  std::size_t place_in_all(const JudgedReview& review) const {
    return job_.plan.entity.empty() ? review.review : places_[review.review];
  }

 private:
  const Batch& chosen_of(const Batch& all) {
    chosen_ = {.text_columns = all.text_columns};
    places_.clear();
    for (std::size_t review = 0; review < all.size(); ++review) {
      if (all.ids[review] != job_.plan.entity) continue;
      chosen_.add_review_of(all, review);
      places_.push_back(review);
    }
    return chosen_;
  }

  const ProblemJob& job_;
  ProblemFinder finder_;
  WordBuffer words_{WordBuffer::Positions::kKeep};
  Judgement judgement_;
  Batch chosen_;
  std::vector<std::size_t> places_;
  std::vector<std::uint32_t> problems_;
};

class ProblemCounter : public BatchWorker {
 public:
  explicit ProblemCounter(const ProblemJob& job) : plan_(job.plan), scanner_(job) {}

  void process(const Batch& all) override {
    scanner_.for_each_review(all, [&](const Batch& batch, const JudgedReview& review,
                                      ProblemScanner::Findings findings, auto problems) {
      const std::size_t place = scanner_.place_in_all(review);
      PartKey key = plan_.parts.key_of(all, place);
      const std::string part = findings.empty() ? "" : key.text();
      for (const ProblemFinder::Finding& finding : findings) {
        if (!finding.is_denied) offer_quote(batch, review, finding, tallies.quotes[part]);
      }
      const std::string step = step_of(all, place);
      key.id = step;
      std::map<std::int32_t, ProblemCounts>& counts = tallies.counts[key.text()];
      const ProblemCounts own = counts_of(review, all.attribute(place, ProblemJob::kRating));
      counts[ProblemTallies::kAllReviews] += own;
      for (const std::uint32_t problem : problems) {
        counts[static_cast<std::int32_t>(problem)] += own;
      }
    });
  }

  ProblemTallies tallies;

 private:
  std::string step_of(const Batch& batch, std::size_t review) const {
    if (!plan_.along_column.empty()) {
      return std::string(batch.attribute(review, ProblemJob::kAlong));
    }
    const Day day = batch.days[review];
    return day == kNoDay ? "" : period_name(period_of(day, Period::kMonth), Period::kMonth);
  }

  static ProblemCounts counts_of(const JudgedReview& review, std::string_view rating) {
    constexpr std::int64_t kEven = 50;
    const std::optional<Points> stars = rating.empty() ? std::nullopt : parse_rating(rating);
    const bool has_view = review.approval != 0 || !review.opinions.empty();
    return {1, stars ? 1 : 0, stars ? stars->millionths : 0, has_view ? 1 : 0,
            has_view ? kEven * (Points::kScale + review.approval) : 0};
  }

  static void offer_quote(const Batch& batch, const JudgedReview& review,
                          const ProblemFinder::Finding& finding,
                          std::map<std::int32_t, OpinionTallies::Quote>& quotes) {
    OpinionTallies::Quote& best = quotes[static_cast<std::int32_t>(finding.problem)];
    const std::uint64_t merit = merit_of(finding.clarity, review, finding.words);
    if (merit < best.merit) return;
    best.offer({merit, ReviewQuoter(batch, review.words, review.review)(finding.words)});
  }

  const ProblemPlan& plan_;
  ProblemScanner scanner_;
};

using ProblemVisitor =
    std::function<void(std::uint64_t, std::string_view, std::span<const std::uint32_t>)>;

class ProblemLister : public BatchWorker {
 public:
  ProblemLister(const ProblemJob& job, const ProblemVisitor& visit)
      : scanner_(job), visit_(visit) {}

  void process(const Batch& all) override {
    found_.clear();
    scanner_.for_each_review(all, [&](const Batch& batch, const JudgedReview& review,
                                      ProblemScanner::Findings, auto problems) {
      if (problems.empty()) return;
      found_.push_back({batch.rows[review.review],
                        batch.ids[review.review],
                        {problems.begin(), problems.end()}});
    });
  }

  void commit() override {
    for (const auto& [row, id, problems] : found_) visit_(row, id, problems);
  }

 private:
  struct Found {
    std::uint64_t row;
    std::string_view id;
    std::vector<std::uint32_t> problems;
  };

  ProblemScanner scanner_;
  const ProblemVisitor& visit_;
  std::vector<Found> found_;
};

}  // namespace

ProblemCounts& ProblemCounts::operator+=(const ProblemCounts& other) {
  reviews += other.reviews;
  rated += other.rated;
  add_checked(stars, other.stars);
  judging += other.judging;
  add_checked(approval, other.approval);
  return *this;
}

void ProblemTallies::merge(const ProblemTallies& other) {
  for (const auto& [key, by_problem] : other.counts) {
    for (auto& own = counts[key]; const auto& [problem, some] : by_problem) own[problem] += some;
  }
  for (const auto& [key, by_problem] : other.quotes) {
    for (auto& own = quotes[key]; const auto& [problem, quote] : by_problem) {
      own[problem].offer(quote);
    }
  }
}

ProblemTallies tally_problems(const Reviews& reviews, const ProblemPlan& plan,
                              const RunOptions& run) {
  const ProblemJob job(plan);
  ProblemTallies all;
  for (const auto& worker : scan_with<ProblemCounter>(reviews, job.request(), run, job)) {
    all.merge(worker->tallies);
  }
  return all;
}

void for_each_with_problems(const Reviews& reviews, const ProblemPlan& plan, const RunOptions& run,
                            const ProblemVisitor& visit) {
  const ProblemJob job(plan);
  ScanRequest request = job.request();
  request.ordered = true;
  scan_with<ProblemLister>(reviews, request, run, job, visit);
}

}  // namespace plaudit
