// What the jobs that rank share. Spark calls these too, with the tallies summed between the steps.
#pragma once

#include "jobs/options.h"
#include "jobs/table.h"
#include "rank/part_tallies.h"

namespace plaudit::jobs {

/// --by, --top, --min-reviews, --prior and --category.
FlagGroup order_flags();
RankOptions rank_options(const Options& call, const Scorer& scorer);

/// --per, --group and --intervals.
FlagGroup breakdown_flags();

PartRanker make_ranker(const Options& call, const Scorer& scorer);

/// The rows of a ranking.
class RankTable {
 public:
  static std::vector<Column> fixed_columns(bool for_reader);

  RankTable(const PartRanker& ranker, RowTarget& target, EntityLabels::Columns input,
            std::shared_ptr<const EntityTable> entities = nullptr);

  void write(const TallyTable& tallies, const Heartbeat& heartbeat = {});
  void write(const LeanPart& part);

 private:
  const PartRanker& ranker_;
  bool has_names_;  // Those of a table of entities come first.
  bool has_stars_;
  Table table_;
};

}  // namespace plaudit::jobs
