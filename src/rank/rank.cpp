#include "plaudit/rank.h"

#include "engine/scan.h"
#include "match/batch_matcher.h"
#include "rank/compiled_lexicon.h"
#include "rank/order.h"
#include "rank/tally_table.h"

namespace plaudit {
namespace {

class TallyWorker : public BatchWorker {
 public:
  explicit TallyWorker(const CompiledLexicon& lexicon)
      : lexicon_(lexicon), matcher_(lexicon.text_matcher()), tallies_(lexicon.categories()) {}

  void process(const Batch& batch) override {
    TallyTable& table = tallies_.table();
    entities_.resize(batch.size());
    table.for_each_number(
        batch.size(), [&](std::size_t review) { return batch.ids[review]; },
        [&](std::size_t review, std::uint32_t entity) { entities_[review] = entity; });
    matcher_.for_each_review(batch, [&](const ReviewMatches& review) {
      lexicon_.add_review(review, table.row(entities_[review.review]));
    });
  }

  Tallies take_tallies() { return std::move(tallies_); }

 private:
  const CompiledLexicon& lexicon_;
  BatchMatcher matcher_;
  Tallies tallies_;
  std::vector<std::uint32_t> entities_;
};

}  // namespace

Tallies tally(const Reviews& reviews, const Scorer& scorer, const RunOptions& run) {
  const auto workers = scan_with<TallyWorker>(reviews, {}, run, scorer.compiled());
  Tallies tallies = workers.front()->take_tallies();
  for (const auto& worker : std::span(workers).subspan(1)) {
    tallies.table().merge(worker->take_tallies().table());
  }
  return tallies;
}

Ranking rank(const Tallies& tallies, const RankOptions& options) {
  return rank(TallyView{tallies.categories(), tallies.table().cells(),
                        [&](std::uint32_t entity) { return tallies.id(entity); }},
              options);
}

Ranking rank(const Reviews& reviews, const Scorer& scorer, const RankOptions& options,
             const RunOptions& run) {
  ranked_column(scorer.categories(), options);
  return rank(tally(reviews, scorer, run), options);
}

}  // namespace plaudit
