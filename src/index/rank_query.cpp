#include "index/rank_query.h"

#include <algorithm>
#include <mutex>

#include "index/legacy/first_word_rules.h"
#include "index/word_counts.h"
#include "rank/coverage.h"

namespace plaudit::index {
namespace {

constexpr std::uint32_t kNoSlot = ~std::uint32_t{0};

struct SlotJob {
  const PartRanker& ranker;
  TallyTable table;
  std::vector<std::uint32_t> by_row;
  bool leaves_out_foreign;
  std::mutex mutex;
  Coverage coverage;
};

/// Gives each selected review its row of the table, and counts it there.
class SlotWorker : public BatchWorker {
 public:
  explicit SlotWorker(SlotJob& job) : job_(job) {}

  void process(const Batch& batch) override {
    const std::span<const std::string_view> keys = keys_.of(batch, job_.ranker);
    const std::lock_guard lock(job_.mutex);
    std::uint32_t slot = 0;
    for (std::size_t review = 0; review < keys.size(); ++review) {
      if (review == 0 || keys[review] != keys[review - 1]) {
        slot = job_.table.insert(StringTable::Key(keys[review]));
      }
      if (job_.leaves_out_foreign && batch.findings[review].is_foreign) {
        ++job_.coverage.left_out;
        continue;
      }
      job_.by_row[batch.rows[review]] = slot;
      ++job_.table.row(slot)[kReviews];
    }
  }

 private:
  SlotJob& job_;
  PartKeys keys_;
};

}  // namespace

bool leaves_out_foreign(const IndexReader& index, const Scorer& scorer) {
  return scorer.is_for_english() && (index.manifest().keeps_text() || index.has_findings());
}

void tally_entities(const IndexReader& index, const Scorer& scorer, const RunOptions& run,
                    const std::function<void(const TallyView&)>& use) {
  const Manifest& manifest = index.manifest();
  std::optional<CompiledLexicon> old;
  if (manifest.has_first_word_rules()) old = legacy::by_first_rules(scorer.compiled());
  const CompiledLexicon& lexicon = old ? *old : scorer.compiled();
  TallyRows tallies = count_hits(index, lexicon, {index.entity_count()}, run);
  std::vector<std::uint32_t> live;
  live.reserve(index.entity_count());
  for (std::uint32_t entity = 0; entity < index.entity_count(); ++entity) {
    tallies.row(entity)[kReviews] = manifest.entities[entity].reviews;
    tallies.row(entity)[kWords] = manifest.entities[entity].words;
    if (manifest.entities[entity].reviews > 0) live.push_back(entity);
  }
  if (live.size() < index.entity_count()) {
    TallyRows fewer(lexicon.categories().size());
    fewer.grow_to(live.size());
    for (std::size_t at = 0; at < live.size(); ++at) fewer.add(at, tallies, live[at]);
    tallies = std::move(fewer);
  }
  use(TallyView::of(lexicon.categories(), tallies,
                    [&](std::uint32_t at) { return manifest.entities[live[at]].id; }));
}

// The engine selects the rows and sorts them into parts, without their text. Then the words' lists
// and the stream give the hits.
TallyTable tally_parts(const IndexReader& index, const Reviews& reviews, const PartRanker& ranker,
                       const RunOptions& run) {
  const CompiledLexicon& lexicon = ranker.scorer().compiled();
  SlotJob job{ranker, ranker.empty_table(), std::vector(index.manifest().rows + 1, kNoSlot),
              leaves_out_foreign(index, ranker.scorer())};
  ScanRequest request = ranker.request();
  request.needs_text = false;
  request.needs_findings = job.leaves_out_foreign;
  scan_with<SlotWorker>(reviews, request, run, job);
  if (job.leaves_out_foreign) job.coverage.warn(ranker.scorer(), run);

  const std::uint32_t count = job.table.ids().size();
  for (std::uint32_t& slot : job.by_row) slot = std::min(slot, count);
  const TallyRows hits =
      count_hits(index, lexicon, {count, job.by_row, ranker.counts_words()}, run);
  for (std::uint32_t slot = 0; slot < count; ++slot) job.table.rows().add(slot, hits, slot);
  return std::move(job.table);
}

}  // namespace plaudit::index
