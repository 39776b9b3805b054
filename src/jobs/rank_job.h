#pragma once

#include "jobs/options.h"
#include "jobs/table.h"
#include "rank/part_tallies.h"

namespace plaudit::jobs {

/// --by, --top, --min-reviews, --prior and --category.
FlagGroup order_flags();
RankOptions rank_options(const Options& call, RankBy by_default = RankBy::kTotal);

/// --per, --group and --intervals.
FlagGroup breakdown_flags();

PartRanker make_ranker(const Options& call, const Scorer& scorer);

/// Returns the tallies behind the rows, at least if there are parts.
TallyTable run_rank(const PartRanker& ranker, const Reviews& reviews, const RunOptions& run,
                    RowTarget& target);
/// For tallies that were made elsewhere.
void write_rank(const PartRanker& ranker, const TallyTable& tallies, RowTarget& target);

}  // namespace plaudit::jobs
