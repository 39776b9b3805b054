#include "jobs/rank_job.h"

#include <fmt/format.h>

#include "base/messages.h"
#include "engine/scan.h"
#include "index/reader.h"
#include "rank/compiled_lexicon.h"
#include "select/filter.h"

namespace plaudit::jobs {
namespace {

constexpr Flag kBy{
    .name = "--by",
    .value = "total|mean|rate|fair",
    .help =
        "What the score is. total, the default, sums the points, so it favours whatever has "
        "most reviews: use it to see where something is mentioned most. mean is points per "
        "review: use it with --min-reviews, or one glowing review wins. rate is points per "
        "1,000 words: use it when reviews differ much in length. fair is the mean, pulled "
        "towards that of all reviews where there are few: use it to pick the best."};
constexpr Flag kTop{.name = "--top", .value = "K", .help = "List only the best K."};
constexpr Flag kMinReviews{
    .name = "--min-reviews", .value = "N", .help = "Leave out entities with fewer than N reviews."};
constexpr Flag kPrior{
    .name = "--prior",
    .value = "P",
    .help =
        "With --by fair, count P more reviews of average score for each entity. The default "
        "is 10."};
constexpr Flag kCategory{.name = "--category",
                         .value = "NAME",
                         .help = "Rank by the points of one category of the lexicon."};

constexpr Flag kPer{
    .name = "--per",
    .value = "week|month|quarter|year",
    .help = "Rank each period by itself, oldest first. A table also draws a line for each entity."};
constexpr Flag kGroup{.name = "--group",
                      .value = "COLUMN",
                      .help = "Rank the reviews of each value of this column by themselves."};
constexpr Flag kIntervals{
    .name = "--intervals",
    .help = "Add low and high, a 95% interval for a score by mean, rate or fair."};

class RankTable {
 public:
  RankTable(const PartRanker& ranker, const std::vector<std::string>& categories, RowTarget& target,
            std::shared_ptr<const EntityTable> entities = nullptr)
      : ranker_(ranker),
        breakdown_(ranker.breakdown()),
        table_(target, columns(categories), std::move(entities)) {}

  void write(const TallyTable& tallies) {
    ranker_.for_each_part(tallies, [&](const LeanPart& part) { write(part); });
  }

  void write(const LeanPart& part) {
    std::vector<Cell> row;
    for (std::size_t at = 0; at < part.ranking.entities.size(); ++at) {
      const auto& [id, score, tally] = part.ranking.entities[at];
      row.clear();
      if (breakdown_.per) row.emplace_back(part.period);
      if (!breakdown_.group_column.empty()) row.push_back(text_or_null(part.group));
      row.insert(row.end(), {at + 1, id, score});
      if (breakdown_.intervals) {
        const std::optional<Interval>& interval = part.intervals[at];
        row.insert(row.end(),
                   {interval ? interval->low : Cell(), interval ? interval->high : Cell()});
      }
      row.insert(row.end(), {tally.total, tally.reviews, tally.hits});
      const std::vector<Points> categories = part.category_points(at);
      row.insert(row.end(), categories.begin(), categories.end());
      table_.write(row);
    }
  }

 private:
  std::vector<Column> columns(const std::vector<std::string>& categories) const {
    using enum Column::Type;
    std::vector<Column> columns;
    if (breakdown_.per) columns.push_back({.name = "period", .yields = true});
    if (!breakdown_.group_column.empty()) columns.push_back({.name = "group", .yields = true});
    columns.insert(
        columns.end(),
        {{"rank", kInteger}, {"id", kText}, {.name = "score", .type = kPoints, .has_bar = true}});
    if (breakdown_.intervals) {
      for (const char* name : {"low", "high"}) {
        columns.push_back({.name = name, .type = kPoints, .yields = true});
      }
    }
    columns.insert(columns.end(), {{"total", kPoints}, {"reviews", kInteger}, {"hits", kInteger}});
    return followed_by(columns, categories, kPoints);
  }

  const PartRanker& ranker_;
  const Breakdown& breakdown_;
  Table table_;
};

}  // namespace

FlagGroup order_flags() { return {"Order", {&kBy, &kTop, &kMinReviews, &kPrior, &kCategory}}; }

RankOptions rank_options(const Options& call, RankBy by_default) {
  RankOptions options;
  options.by = call.choice<RankBy>(kBy).value_or(by_default);
  options.top = call.integer(kTop);
  options.min_reviews = call.integer(kMinReviews).value_or(options.min_reviews);
  options.prior = call.points(kPrior).value_or(options.prior);
  options.category = call.text(kCategory).value_or("");
  if (call.has(kPrior) && options.by != RankBy::kFair) {
    throw option_error(fmt::format("{} needs {}", kPrior.option(), kBy.option("fair")));
  }
  return options;
}

FlagGroup breakdown_flags() { return {"Parts and intervals", {&kPer, &kGroup, &kIntervals}}; }

PartRanker make_ranker(const Options& call, const Scorer& scorer) {
  if (call.text(kGroup) == "") throw option_error(kGroup.option() + " is empty");
  PartRanker ranker(
      scorer, rank_options(call),
      {call.choice<Period>(kPer), call.text(kGroup).value_or(""), call.has(kIntervals)});
  ranker.count_words_only_if_ranked();
  return ranker;
}

TallyTable run_rank(const PartRanker& ranker, const Reviews& reviews, const RunOptions& run,
                    RowTarget& target) {
  if (const IndexReader* index = IndexReader::of(reviews);
      index != nullptr && !has_selection(reviews) && !ranker.has_parts() && !ranker.moments() &&
      ranker.scorer().compiled().things().empty()) {
    index->tally_all(ranker.scorer(), run, [&](const TallyView& tallies) {
      RankTable(ranker, {tallies.categories.begin(), tallies.categories.end()}, target)
          .write(LeanPart{lean_rank(tallies, ranker.options())});
    });
    return ranker.empty_table();
  }
  const std::string& group = ranker.breakdown().group_column;
  RankTable table(ranker, ranker.scorer().categories(), target,
                  entity_table(reviews, run, std::vector(group.empty() ? 0 : 1, group)));
  TallyTable tallies = ranker.tally(reviews, run);
  table.write(tallies);
  return tallies;
}

void write_rank(const PartRanker& ranker, const TallyTable& tallies, RowTarget& target) {
  RankTable(ranker, tallies.categories(), target).write(tallies);
}

}  // namespace plaudit::jobs
