#include "evidence/entity_scan.h"

#include <mutex>
#include <vector>

#include "engine/scan.h"
#include "rank/batch_scorer.h"

namespace plaudit {
namespace {

struct Job {
  const Scorer& scorer;
  const StringTable& wanted;
  const EntityVisitor& visit;
  const std::function<void(const Batch&)>& see_batch;
  std::vector<std::mutex> entity_locks;
};

class EntityWorker : public BatchWorker {
 public:
  explicit EntityWorker(Job& job) : job_(job), scorer_(job.scorer, WordBuffer::Positions::kKeep) {
    if (job.scorer.is_reader()) reader_.emplace(job.scorer, /*lists_remarks=*/true);
  }

  void process(const Batch& batch) override {
    if (job_.see_batch) job_.see_batch(batch);
    select(batch);
    if (reader_) {
      return reader_->for_each_review(selected_, [&](const ReadReview& review) {
        coverage.add(review.approval.has_value());
        const std::lock_guard lock(job_.entity_locks[entities_[review.review]]);
        job_.visit.read(entities_[review.review], selected_, review);
      });
    }
    coverage.left_out += scorer_.for_each_review(selected_, [&](const ReviewMatches& found) {
      coverage.add(found);
      const std::uint32_t entity = entities_[found.review];
      const std::lock_guard lock(job_.entity_locks[entity]);
      job_.visit.matched({entity, selected_, scorer_.words(), found});
    });
  }

  Coverage coverage;

 private:
  void select(const Batch& batch) {
    selected_ = {.text_columns = batch.text_columns};
    entities_.clear();
    for (std::size_t review = 0; review < batch.size(); ++review) {
      const std::uint32_t entity = job_.wanted.find(batch.ids[review]);
      if (entity == StringTable::kAbsent) continue;
      entities_.push_back(entity);
      selected_.add_review_of(batch, review);
    }
  }

  Job& job_;
  BatchScorer scorer_;
  std::optional<ReviewReader> reader_;
  Batch selected_;
  std::vector<std::uint32_t> entities_;
};

}  // namespace

Coverage scan_entities(const Reviews& reviews, const Scorer& scorer, const StringTable& wanted,
                       const RunOptions& run, const EntityVisitor& visit,
                       const std::function<void(const Batch&)>& see_batch) {
  Job job{scorer, wanted, visit, see_batch, std::vector<std::mutex>(wanted.size())};
  const ScanRequest request{.may_be_one_entity = scorer.is_reader(),
                            .counting = counting_for(scorer.is_reader()),
                            .needs_findings = scorer.is_reader(),
                            .only_ids = &wanted};
  return coverage_of(scan_with<EntityWorker>(reviews, request, run, job));
}

}  // namespace plaudit
