#include "opinion/sample.h"

#include <xxhash.h>

#include <atomic>

#include "base/string_table.h"
#include "engine/scan.h"
#include "engine/shortcuts.h"
#include "evidence/near_ids.h"
#include "input/source.h"
#include "input/text_scan.h"

namespace plaudit {
namespace {

/// So that one endless review cannot be the whole sample.
constexpr std::size_t kLongestSampledText = 16 << 10;
constexpr std::size_t kTextOverheadBytes = 32;

struct SamplingJob {
  const SamplePlan& plan;
  StringTable ids;
  std::optional<NearIds> near_ids;
  std::atomic<bool> has_found = false;
};

class SamplingWorker : public BatchWorker {
 public:
  explicit SamplingWorker(SamplingJob& job)
      : sample{.chosen = {job.plan.chosen_bytes}, .others = {job.plan.others_bytes}}, job_(job) {}

  void process(const Batch& batch) override {
    for (std::size_t review = 0; review < batch.size(); ++review) {
      const bool is_chosen = job_.ids.find(batch.ids[review]) != StringTable::kAbsent;
      if (!is_chosen && job_.plan.others_bytes == 0) continue;
      std::string_view text = batch.texts_of(review)[0];
      if (batch.text_columns > 1) text = joined_ = batch.joined_text(review);
      text = trimmed(text).substr(0, kLongestSampledText);
      (is_chosen ? sample.chosen : sample.others)
          .offer(XXH3_64bits(text.data(), text.size()), text, 1,
                 job_.plan.has_days ? batch.days[review] : kNoDay);
    }
    if (!sample.chosen.by_hash.empty()) job_.has_found = true;
    if (job_.near_ids && !job_.has_found) job_.near_ids->consider(batch.ids);
  }

  ReviewSample sample;

 private:
  SamplingJob& job_;
  std::string joined_;
};

}  // namespace

void TextSample::offer(std::uint64_t hash, std::string_view text, std::uint64_t copies, Day day) {
  if (hash >= ceiling) return;
  Text& kept = by_hash[hash];
  if (kept.copies == 0) {
    kept.text = text;
    bytes += text.size() + kTextOverheadBytes;
  }
  kept.copies += copies;
  if (day != kNoDay && (kept.first_day == kNoDay || day < kept.first_day)) kept.first_day = day;
  while (bytes > most_bytes) drop_highest();
}

void TextSample::drop_highest() {
  const auto highest = std::prev(by_hash.end());
  ceiling = std::min(ceiling, highest->first);
  bytes -= highest->second.text.size() + kTextOverheadBytes;
  by_hash.erase(highest);
}

void TextSample::merge(const TextSample& other, const Heartbeat& heartbeat) {
  ceiling = std::min(ceiling, other.ceiling);
  while (!by_hash.empty() && by_hash.rbegin()->first >= ceiling) drop_highest();
  for (const auto& [hash, text] : other.by_hash) {
    heartbeat.beat();
    offer(hash, text.text, text.copies, text.first_day);
  }
}

void ReviewSample::merge(const ReviewSample& other, const Heartbeat& heartbeat) {
  chosen.merge(other.chosen, heartbeat);
  others.merge(other.others, heartbeat);
  if (advice.size() < other.advice.size()) advice = other.advice;
}

ReviewSample scan_sample(const Reviews& reviews, const SamplePlan& plan, const RunOptions& run) {
  SamplingJob job{plan};
  for (const std::string& id : plan.ids) job.ids.insert(id);
  if (plan.ids.size() == 1) job.near_ids.emplace(plan.ids[0]);
  const ScanRequest request{.needs_id = !plan.ids.empty(),
                            .may_be_one_entity = true,
                            .needs_dates = plan.has_days,
                            .keeps_undated = true,
                            .counting = plan.counting,
                            .only_ids = plan.others_bytes == 0 ? &job.ids : nullptr};
  const Heartbeat heartbeat(run);
  const auto workers = scan_with<SamplingWorker>(reviews, request, heartbeat.run(), job);
  ReviewSample sample = std::move(workers.front()->sample);
  for (const auto& worker : std::span(workers).subspan(1)) {
    sample.merge(worker->sample, heartbeat);
  }
  if (job.near_ids && !job.has_found) sample.advice = job.near_ids->advice();
  return sample;
}

ReviewSample draw_sample(const Reviews& reviews, SamplePlan plan, const Scorer& scorer,
                         const RunOptions& run) {
  plan.counting = counting_for(scorer.is_reader());
  const Shortcuts* shortcuts = reviews.source().shortcuts();
  std::optional<ReviewSample> sample;
  if (shortcuts != nullptr) sample = shortcuts->sample(reviews, plan, run);
  return sample ? std::move(*sample) : scan_sample(reviews, plan, run);
}

}  // namespace plaudit
