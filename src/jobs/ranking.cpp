#include "jobs/ranking.h"

#include <fmt/format.h>

#include "base/messages.h"

namespace plaudit::jobs {
namespace {

constexpr Flag kBy{
    .name = "--by",
    .value = "total|mean|rate|fair",
    .help =
        "What the score is. mean is the approval, or the points, per review: use it with "
        "--min-reviews, or one glowing review wins. fair is the mean, pulled towards that of all "
        "reviews where there are few: use it to pick the best. It is the default for the reader "
        "and the built-in lexicons. total, the default for other terms, sums the points, so it "
        "favours whatever has most reviews. rate is points per 1,000 words."};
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

std::vector<Column> columns_for(const PartRanker& ranker, bool has_names, bool has_stars) {
  const Breakdown& breakdown = ranker.breakdown();
  std::vector<Column> columns = RankTable::fixed_columns(ranker.scorer().is_reader());
  std::erase_if(columns, [&](const Column& column) {
    if (column.name == "period") return !breakdown.per;
    if (column.name == "group") return breakdown.group_column.empty();
    if (column.name == "name") return !has_names;
    if (column.name == "stars") return !has_stars;
    return column.is_optional && !breakdown.intervals;
  });
  return followed_by(columns, ranker.scorer().categories(), Column::Type::kPoints);
}

}  // namespace

FlagGroup order_flags() {
  return {"Order", {&kBy, &kTopFlag, &kMinReviewsFlag, &kPrior, &kCategory}};
}

RankOptions rank_options(const Options& call, const Scorer& scorer) {
  RankOptions options;
  options.by = call.choice<RankBy>(kBy).value_or(options.by);
  options.top = call.integer(kTopFlag);
  options.min_reviews = call.integer(kMinReviewsFlag).value_or(options.min_reviews);
  options.prior = call.points(kPrior).value_or(options.prior);
  options.category = call.text(kCategory).value_or("");
  options = options_for(scorer, options);
  if (call.has(kPrior) && options.by != RankBy::kFair) {
    throw option_error(fmt::format("{} needs {}", kPrior.option(), kBy.option("fair")));
  }
  return options;
}

FlagGroup breakdown_flags() { return {"Parts and intervals", {&kPer, &kGroup, &kIntervals}}; }

PartRanker make_ranker(const Options& call, const Scorer& scorer) {
  PartRanker ranker(scorer, rank_options(call, scorer),
                    {call.choice<Period>(kPer), call.name(kGroup), call.has(kIntervals)});
  ranker.count_words_only_if_ranked();
  return ranker;
}

std::vector<Column> RankTable::fixed_columns(bool for_reader) {
  using enum Column::Type;
  const auto optional = [](const char* name, Column::Type type) {
    return Column{.name = name, .type = type, .is_optional = true, .yields = true};
  };
  std::vector<Column> columns = {optional("period", kText),
                                 optional("group", kText),
                                 {"rank", kInteger},
                                 {"id"},
                                 {.name = "score", .type = kPoints, .has_bar = true},
                                 optional("low", kPoints),
                                 optional("high", kPoints)};
  if (for_reader) {
    columns.insert(columns.end(), {{"reviews", kInteger},
                                   {"praise", kInteger},
                                   {"complaint", kInteger},
                                   optional("name", kText),
                                   optional("stars", kPoints)});
  } else {
    columns.insert(columns.end(), {{"total", kPoints}, {"reviews", kInteger}, {"hits", kInteger}});
  }
  return columns;
}

RankTable::RankTable(const PartRanker& ranker, RowTarget& target, EntityLabels::Columns input,
                     std::shared_ptr<const EntityTable> entities)
    : ranker_(ranker),
      has_names_(input.has_names && !(entities && entities->column(EntityTable::kName) != nullptr)),
      has_stars_(input.has_stars),
      table_(target, columns_for(ranker, has_names_, has_stars_), std::move(entities)) {}

void RankTable::write(const TallyTable& tallies, const Heartbeat& heartbeat) {
  ranker_.for_each_part(
      tallies, [&](const LeanPart& part) { write(part); }, heartbeat);
}

void RankTable::write(const LeanPart& part) {
  const Breakdown& breakdown = ranker_.breakdown();
  std::vector<Cell> row;
  for (std::size_t at = 0; at < part.ranking.entities.size(); ++at) {
    const RankedEntity& entity = part.ranking.entities[at];
    row.clear();
    if (breakdown.per) row.emplace_back(part.period);
    if (!breakdown.group_column.empty()) row.push_back(text_or_null(part.group));
    row.insert(row.end(), {at + 1, entity.id, entity.score});
    if (breakdown.intervals) {
      const std::optional<Interval>& interval = part.intervals[at];
      row.insert(row.end(),
                 {interval ? interval->low : Cell(), interval ? interval->high : Cell()});
    }
    const Tally& tally = entity.tally;
    if (ranker_.scorer().is_reader()) {
      row.insert(row.end(), {tally.reviews, entity.praise, entity.complaint});
    } else {
      row.insert(row.end(), {tally.total, tally.reviews, tally.hits});
    }
    if (has_names_) row.push_back(text_or_null(entity.name));
    if (has_stars_) row.push_back(value_or_null(entity.stars));
    const std::vector<Points> categories = part.category_points(at);
    row.insert(row.end(), categories.begin(), categories.end());
    table_.write(row);
  }
}

}  // namespace plaudit::jobs
