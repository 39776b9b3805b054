// Among 500 hotels, 25 will seem to have changed by chance alone. So each entity's shift is tested,
// and Benjamini and Hochberg's rule keeps false verdicts to a few in a hundred of those given. The
// test counts all clear praise alike, since a short review praises less warmly than a long one
// without being less content. Tested in tests/opinion/changes_test.cpp.
#include "opinion/change_tests.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "opinion/shift.h"
#include "rank/order.h"

namespace plaudit {
namespace {

constexpr double kFalseShare = 0.04;
/// With fewer months than this, the date is looked for among weeks.
constexpr std::size_t kFewestMonths = 4;
/// However sure, a smaller move of the mean level is not worth a verdict.
constexpr double kLeastLevelMove = 0.1;

using TallyCells = std::vector<std::int64_t>;
using Halves = std::array<TallyCells, 2>;
/// An entity's rows, by period.
using History = std::map<std::int32_t, const std::int64_t*>;

Points mean_of(std::int64_t total, std::int64_t count) { return {rounded_quotient(total, count)}; }

class EntityTester {
 public:
  EntityTester(const Moments& moments, std::int64_t min_reviews)
      : moments_(moments), min_reviews_(min_reviews) {}

  struct Split {
    Halves halves;
    std::int32_t period = 0;  ///< The first of the later half.
    double worsening = 0;
    double looks = 1;
  };

  /// The one that parts the reviews most sharply or, if none has enough on each side, most evenly.
  std::optional<Split> best_split(const History& history) const {
    Split split{{TallyCells(moments_.end_cell()), TallyCells(moments_.end_cell())}};
    for (const auto& [period, row] : history) add(row, 1, split.halves[1]);
    std::optional<Split> best;
    std::pair<double, std::int64_t> best_merit;
    std::size_t tested = 0;
    for (const auto& [period, row] : history) {
      const std::int64_t fewer = std::min(split.halves[0][kReviews], split.halves[1][kReviews]);
      if (fewer >= min_reviews_) {
        const bool has_enough = fewer >= kLeastForVerdict;
        tested += has_enough ? 1 : 0;
        split.period = period;
        split.worsening =
            has_enough ? shift_between(levels_of(split.halves[0]), levels_of(split.halves[1])) : 0;
        const std::pair merit(std::abs(split.worsening), fewer);
        if (!best || merit > best_merit) std::tie(best, best_merit) = std::pair(split, merit);
      }
      add(row, 1, split.halves[0]);
      add(row, -1, split.halves[1]);
    }
    if (best) best->looks = looks_among(tested, split.halves[0][kReviews], best->worsening);
    return best;
  }

  /// Whether the levels moved enough to matter, and the mean went the same way.
  bool is_material(const Split& split, const Change& change) const {
    const auto mean_level = [&](const TallyCells& cells) {
      double sum = 0;
      for (double level = 0; const std::int64_t reviews : levels_of(cells)) {
        sum += level++ * static_cast<double>(reviews);
      }
      return sum / static_cast<double>(cells[kReviews]);
    };
    return std::abs(mean_level(split.halves[1]) - mean_level(split.halves[0])) >= kLeastLevelMove &&
           (split.worsening > 0 ? change.after < change.before : change.after > change.before);
  }

 private:
  std::span<const std::int64_t> levels_of(const TallyCells& cells) const {
    return std::span(cells).last(moments_.levels.count);
  }
  static void add(const std::int64_t* row, int times, TallyCells& cells) {
    for (std::int64_t& cell : cells) add_checked(cell, times * *row++);
  }

  const Moments& moments_;
  std::int64_t min_reviews_;
};

std::optional<Interval> interval_of(const Change& change, const Halves& halves,
                                    const Spread& spread) {
  const auto before = spread.uncertainty(halves[0].data());
  const auto after = spread.uncertainty(halves[1].data());
  if (!before || !after) return std::nullopt;
  const double variance = before->variance + after->variance;
  // Welch and Satterthwaite's degrees of freedom.
  const double freedom = variance * variance /
                         (before->variance * before->variance / before->freedom +
                          after->variance * after->variance / after->freedom);
  const auto difference = static_cast<double>(change.after.millionths - change.before.millionths);
  const double reach = t_quantile(freedom) * std::sqrt(variance);
  return Interval{{std::llround(difference - reach)}, {std::llround(difference + reach)}};
}

void give_verdicts(std::vector<TestedChange>& all, const Heartbeat& heartbeat) {
  const auto chance = [](const TestedChange& tested) {
    return tested.sureness > 0 ? chance_of(tested.sureness) * tested.looks : 1;
  };
  std::ranges::sort(all, heartbeat.beating(), [&](const TestedChange& tested) {
    return std::tuple(chance(tested), -tested.sureness, std::string_view(tested.change.id));
  });
  const auto count = static_cast<double>(std::ranges::count_if(all, &TestedChange::has_enough));
  std::size_t sure = std::min(all.size(), static_cast<std::size_t>(count));
  while (sure > 0 && chance(all[sure - 1]) > kFalseShare * static_cast<double>(sure) / count) {
    --sure;
  }
  for (TestedChange& tested : std::span(all).first(sure)) {
    Change& change = tested.change;
    // Where the levels and the mean went different ways, neither is to be believed.
    if (tested.worsening > 0 && change.after < change.before) {
      change.verdict = Change::Verdict::kWorse;
    }
    if (tested.worsening < 0 && change.after > change.before) {
      change.verdict = Change::Verdict::kBetter;
    }
  }
}

void sum_halves(const TallyTable& table, OverallChange& overall) {
  std::array<std::int64_t, 2> reviews{};
  std::array<std::int64_t, 2> points{};
  for (std::uint32_t row = 0; row < table.ids().size(); ++row) {
    const std::int32_t half = PartKey::parse(table.ids()[row]).period;
    reviews.at(half) += table.row(row)[kReviews];
    add_checked(points.at(half), table.row(row)[kTotal]);
  }
  overall.reviews_before = reviews[0];
  overall.reviews_after = reviews[1];
  if (reviews[0] > 0) overall.before = mean_of(points[0], reviews[0]);
  if (reviews[1] > 0) overall.after = mean_of(points[1], reviews[1]);
}

bool has_few_periods(const TallyTable& table) {
  std::set<std::int32_t> periods;
  for (std::uint32_t row = 0; row < table.ids().size() && periods.size() < kFewestMonths; ++row) {
    periods.insert(PartKey::parse(table.ids()[row]).period);
  }
  return periods.size() < kFewestMonths;
}

}  // namespace

PartRanker period_ranker(const Scorer& scorer, const PeriodPlan& plan) {
  // Clear praise is the top level. A user's own terms count mentions, which have no such top.
  const std::int64_t usual = scorer.is_reader() ? 0 : scorer.model().usual_points();
  const Levels levels = scorer.is_reader()
                            ? Levels{Points::whole(60).millionths, Points::whole(5).millionths, 9}
                        : scorer.is_for_english() ? Levels{usual / 2, usual, 6}
                                                  : Levels{4 * usual, usual, 9};
  return {scorer,
          {.by = RankBy::kMean},
          {.per = plan.split ? std::nullopt : std::optional(plan.per), .intervals = true},
          plan.split,
          levels};
}

std::vector<TestedChange> test_entities(Corpus& corpus, const Scorer& scorer,
                                        std::optional<Day> split, OverallChange& overall,
                                        const Heartbeat& heartbeat) {
  PeriodPlan plan{split};
  TallyTable table = corpus.tally(plan, scorer);
  if (!split && has_few_periods(table)) {
    // Dates that are only months have no weeks.
    if (TallyTable weeks = corpus.tally({.per = Period::kWeek}, scorer);
        weeks.ids().size() > table.ids().size()) {
      table = std::move(weeks);
      plan.per = Period::kWeek;
    }
  }
  if (split) sum_halves(table, overall);
  std::map<std::string_view, History> histories;
  for (std::uint32_t row = 0; row < table.ids().size(); ++row) {
    heartbeat.beat();
    const PartKey key = PartKey::parse(table.ids()[row]);
    History& history = histories[key.id];
    if (table.row(row)[kReviews] > 0) history.emplace(key.period, table.row(row));
  }
  overall.entities = histories.size();

  const Moments moments = period_ranker(scorer, plan).moments().value_or(Moments());
  const EntityTester tester(moments, overall.min_reviews);
  std::vector<TestedChange> all;
  std::vector<Halves> halves;
  for (const auto& [id, history] : histories) {
    heartbeat.beat();
    std::optional<EntityTester::Split> best = tester.best_split(history);
    if (!best) continue;
    const auto& [before, after] = best->halves;
    const Day day = split ? *split : first_day_of(best->period, plan.per);
    const Change change{.id = std::string(id),
                        .before = mean_of(before[kTotal], before[kReviews]),
                        .after = mean_of(after[kTotal], after[kReviews]),
                        .reviews_before = before[kReviews],
                        .reviews_after = after[kReviews],
                        .at = split || plan.per == Period::kWeek
                                  ? iso_date(day)
                                  : period_name(best->period, plan.per)};
    all.push_back({change, day, best->worsening, best->looks,
                   tester.is_material(*best, change) ? std::abs(best->worsening) : 0});
    halves.push_back(std::move(best->halves));
  }
  overall.compared = all.size();

  std::vector<const std::int64_t*> rows;
  for (const Halves& own : halves) rows.insert(rows.end(), {own[0].data(), own[1].data()});
  const Spread spread(moments, rows, heartbeat);
  for (std::size_t at = 0; at < all.size(); ++at) {
    heartbeat.beat();
    all[at].change.interval = interval_of(all[at].change, halves[at], spread);
  }
  give_verdicts(all, heartbeat);
  return all;
}

}  // namespace plaudit
