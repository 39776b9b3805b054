#include "plaudit/index.h"

#include <fmt/format.h>

#include "base/messages.h"
#include "index/check.h"
#include "index/rank_query.h"
#include "index/source.h"
#include "index/writer.h"
#include "plaudit/error.h"
#include "rank/compiled_lexicon.h"

namespace plaudit {
namespace {

std::unique_ptr<index::Folder> folder_to_write(const std::string& path,
                                               const IndexOptions& options) {
  if (options.memory_bytes < IndexOptions::kMinMemoryBytes) {
    throw option_error(fmt::format("writing an index needs at least {} MB of memory",
                                   IndexOptions::kMinMemoryBytes >> 20));
  }
  return index::disk_folder(path);
}

}  // namespace

bool Index::is_index(const std::string& path) {
  return !path.empty() && index::has_index_files(*index::disk_folder(path));
}

Index Index::build(const std::string& path, const Reviews& reviews, const IndexOptions& options,
                   const RunOptions& run) {
  return Index(index::build_index(*folder_to_write(path, options), reviews, options, run));
}

Index Index::add(const std::string& path, const Reviews& reviews, const IndexOptions& options,
                 const RunOptions& run) {
  return Index(index::add_to_index(*folder_to_write(path, options), reviews, options, run));
}

Index Index::remove(const std::string& path, const Selection& selection,
                    const IndexOptions& options, const RunOptions& run) {
  return Index(index::remove_from_index(*folder_to_write(path, options), selection, options, run));
}

Index Index::upgrade(const std::string& path, const IndexOptions& options, const RunOptions& run) {
  return Index(index::upgrade_index(*folder_to_write(path, options), options, run));
}

Index::Index(const std::string& path)
    : reader_(std::make_shared<IndexReader>(*index::disk_folder(path))) {}

Reviews Index::reviews(std::vector<std::string> keep_columns) const {
  return index::index_reviews(reader_, std::move(keep_columns));
}

Ranking Index::rank(const Scorer& scorer, const RankOptions& options, const RunOptions& run) const {
  if (!scorer.counts_every_hit() || index::leaves_out_foreign(*reader_, scorer)) {
    return plaudit::rank(reviews(), scorer, options, run);
  }
  ranked_column(scorer.categories(), options);
  Ranking ranking;
  const Heartbeat heartbeat(run);
  index::tally_entities(*reader_, scorer, heartbeat.run(), [&](const TallyView& tallies) {
    ranking = plaudit::rank(tallies, options_for(scorer, options), heartbeat);
  });
  return ranking;
}

IndexSummary Index::summary() const { return reader_->summary(); }

void Index::check(const RunOptions& run) const { index::check_index(*reader_, run); }

}  // namespace plaudit
