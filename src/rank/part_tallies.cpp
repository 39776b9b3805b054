#include "rank/part_tallies.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "base/messages.h"
#include "engine/shortcuts.h"
#include "input/source.h"
#include "rank/order.h"
#include "rank/tally_scan.h"
#include "select/calendar.h"
#include "select/cell_value.h"

namespace plaudit {
namespace {

constexpr Points kFullApproval = Points::whole(100);

struct KeyHead {
  std::int32_t period;
  std::uint32_t group_size;
};

Groups groups_in(const TallyTable& table, std::string_view column, const Heartbeat& heartbeat) {
  Groups::Counts reviews;
  for (std::uint32_t row = 0; row < table.ids().size(); ++row) {
    heartbeat.beat();
    reviews[PartKey::parse(table.ids()[row]).group] += table.row(row)[kReviews];
  }
  return {column, reviews};
}

TallyTable with_groups_joined(const TallyTable& table, const Groups& groups, TallyTable joined,
                              const Heartbeat& heartbeat) {
  joined.labels() = table.labels();
  for (std::uint32_t row = 0; row < table.ids().size(); ++row) {
    heartbeat.beat();
    PartKey part = PartKey::parse(table.ids()[row]);
    part.group = groups.name(groups.place_of(part.group));
    joined.add(part.text(), table, row);
  }
  return joined;
}

}  // namespace

void PartKey::append_to(std::string& keys) const {
  const KeyHead head{period, static_cast<std::uint32_t>(group.size())};
  keys.append(reinterpret_cast<const char*>(&head), sizeof head).append(group).append(id);
}

PartKey PartKey::parse(std::string_view key) {
  KeyHead head{};
  std::memcpy(&head, key.data(), sizeof head);
  key.remove_prefix(sizeof head);
  return {head.period, key.substr(0, head.group_size), key.substr(head.group_size)};
}

std::span<const std::string_view> PartKeys::of(const Batch& batch, const PartRanker& ranker) {
  if (!ranker.has_parts()) return batch.ids;
  key_bytes_.clear();
  key_ends_.clear();
  const bool has_groups = !ranker.breakdown().group_column.empty();
  for (std::size_t review = 0; review < batch.size(); ++review) {
    const PartKey key{batch.days.empty() ? 0 : ranker.period_of(batch.days[review]),
                      has_groups ? batch.attribute(review, batch.attribute_columns - 1) : "",
                      batch.ids[review]};
    key.append_to(key_bytes_);
    key_ends_.push_back(key_bytes_.size());
  }
  keys_.clear();
  for (std::size_t start = 0; const std::size_t end : key_ends_) {
    keys_.emplace_back(&key_bytes_[start], end - start);
    start = end;
  }
  return keys_;
}

RankOptions options_for(const Scorer& scorer, RankOptions options) {
  const bool leaves_reviews_out = scorer.is_reader() || scorer.is_for_english();
  if (options.by == RankBy::kUsual) {
    options.by = leaves_reviews_out ? RankBy::kFair : RankBy::kTotal;
  }
  if (leaves_reviews_out) options.min_reviews = std::max<std::int64_t>(options.min_reviews, 1);
  if (scorer.is_reader() && (options.by == RankBy::kTotal || options.by == RankBy::kRate)) {
    throw option_error(fmt::format("{} adds up the points of terms, so it needs some, as in {}",
                                   option("by", options.by == RankBy::kTotal ? "total" : "rate"),
                                   option("lexicon", "opinions")));
  }
  return options;
}

PartRanker::PartRanker(Scorer scorer, RankOptions options, Breakdown breakdown,
                       std::optional<Day> split, Levels levels)
    : scorer_(std::move(scorer)),
      options_(options_for(scorer_, std::move(options))),
      breakdown_(std::move(breakdown)),
      split_(split) {
  const std::size_t column = ranked_column(scorer_.categories(), options_);
  const std::size_t first_extra = kFirstCategory + categories_in_row(scorer_.categories().size());
  if (breakdown_.intervals) {
    if (options_.by == RankBy::kTotal) {
      throw option_error(fmt::format("{} needs {}, {} or {}: a total is exact", option("intervals"),
                                     option("by", "fair"), option("by", "mean"),
                                     option("by", "rate")));
    }
    moments_ = Moments{column, first_extra, options_.by == RankBy::kRate, levels};
    extra_cells_ = moments_->cell_count();
  }
  if (scorer_.is_reader()) {
    approval_cells_.emplace(first_extra + extra_cells_);
    extra_cells_ += ApprovalCells::kCount;
  }
}

std::int32_t PartRanker::period_of(Day day) const {
  if (split_) return day >= *split_ ? 1 : 0;
  return breakdown_.per ? plaudit::period_of(day, *breakdown_.per) : 0;
}

TallyTable PartRanker::empty_table() const {
  return TallyTable(scorer_.categories(), extra_cells_);
}

ScanRequest PartRanker::request() const {
  ScanRequest request{.may_be_one_entity = scorer_.is_reader(),
                      .needs_dates = breakdown_.per || split_,
                      .period_of = [this](Day day) { return period_of(day); },
                      .counting = counting_for(scorer_.is_reader())};
  ReviewReader::ask_for_findings(scorer_, request);
  if (scorer_.is_for_english()) request.needs_findings = true;
  if (scorer_.is_reader()) request.attributes = EntityLabels::attributes();
  if (!breakdown_.group_column.empty()) request.attributes.push_back({breakdown_.group_column});
  return request;
}

TallyTable PartRanker::tally(const Reviews& reviews, const RunOptions& run) const {
  if (const Shortcuts* shortcuts = reviews.source().shortcuts()) {
    if (std::optional<TallyTable> table = shortcuts->tally(reviews, *this, run)) {
      return std::move(*table);
    }
  }
  return scan_tallies(reviews, *this, run);
}

/// Without parts, `rows` are all of the table's, in its order.
void PartRanker::rank_part(const TallyTable& table, std::span<const std::uint32_t> rows,
                           const PartVisitor& visit, const Heartbeat& heartbeat) const {
  TallyRows own = empty_table().rows();
  if (has_parts()) {
    own.grow_to(rows.size());
    for (std::size_t at = 0; at < rows.size(); ++at) own.add(at, table.rows(), rows[at]);
  }
  const TallyView view = TallyView::of(table.categories(), has_parts() ? own : table.rows(),
                                       [&](std::uint32_t entity) {
                                         const std::string_view key = table.ids()[rows[entity]];
                                         return has_parts() ? PartKey::parse(key).id : key;
                                       });
  LeanPart part = lean_rank(view, options_, heartbeat);
  if (has_parts()) {
    const PartKey key = PartKey::parse(table.ids()[rows[0]]);
    part.group = key.group;
    part.period_number = key.period;
    if (breakdown_.per) part.period = period_name(key.period, *breakdown_.per);
  }
  if (moments_) {
    std::vector<const std::int64_t*> all;
    all.reserve(rows.size());
    for (const std::uint32_t row : rows) all.push_back(table.row(row));
    const Spread spread(*moments_, all, heartbeat);
    for (std::size_t at = 0; at < part.numbers.size(); ++at) {
      heartbeat.beat();
      std::optional<Interval>& interval = part.intervals.emplace_back(
          spread.interval(all[part.numbers[at]], part.ranking.entities[at].score, options_));
      if (interval && scorer_.is_reader()) {
        interval = {std::max(interval->low, Points{}), std::min(interval->high, kFullApproval)};
      }
    }
  }
  for (std::size_t at = 0; approval_cells_ && at < part.numbers.size(); ++at) {
    RankedEntity& entity = part.ranking.entities[at];
    approval_cells_->describe(view.row(part.numbers[at]), entity);
    entity.name = table.labels().name_of(entity.id);
  }
  visit(part);
}

std::vector<RankingPart> PartRanker::rank(const TallyTable& table,
                                          const Heartbeat& heartbeat) const {
  std::vector<RankingPart> parts;
  const auto keep = [&](LeanPart& part) { parts.push_back(std::move(part).with_categories()); };
  for_each_part(table, keep, heartbeat);
  return parts;
}

void PartRanker::for_each_part(const TallyTable& table, const PartVisitor& visit,
                               const Heartbeat& heartbeat) const {
  const StringTable& keys = table.ids();
  if (!has_parts()) {
    std::vector<std::uint32_t> rows(keys.size());
    std::iota(rows.begin(), rows.end(), 0);
    if (!rows.empty()) rank_part(table, rows, visit, heartbeat);
    return;
  }
  const Groups groups = groups_in(table, breakdown_.group_column, heartbeat);
  if (groups.joins_spellings()) {
    return for_each_part(with_groups_joined(table, groups, empty_table(), heartbeat), visit,
                         heartbeat);
  }

  StringTable heads;
  std::vector<std::vector<std::uint32_t>> rows_by_part;
  for (std::uint32_t row = 0; row < keys.size(); ++row) {
    heartbeat.beat();
    const std::string_view key = keys[row];
    const std::uint32_t part =
        heads.insert(key.substr(0, key.size() - PartKey::parse(key).id.size()));
    rows_by_part.resize(heads.size());
    rows_by_part[part].push_back(row);
  }
  const auto key_of = [&](const std::vector<std::uint32_t>& rows) {
    return PartKey::parse(keys[rows[0]]);
  };
  std::ranges::sort(rows_by_part, heartbeat.beating(), [&](const auto& rows) {
    return std::pair(key_of(rows).period, groups.place_of(key_of(rows).group));
  });
  for (const std::vector<std::uint32_t>& rows : rows_by_part) {
    rank_part(table, rows, visit, heartbeat);
  }
}

}  // namespace plaudit
