// Among 500 hotels, 25 will seem to have changed by chance alone. So each entity's difference in
// points per review is tested, and Benjamini and Hochberg's rule keeps false verdicts to about one
// in twenty of those given. But reviews are long and varied: a new fault in a third of them is lost
// in the noise of that mean, while the count of its topic leaps. So a leap in the complaints of one
// topic gives a verdict too, if none of all the topics tested would leap so far by chance. Tested
// in tests/opinion/changes_test.cpp.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/messages.h"
#include "opinion/topics.h"
#include "rank/order.h"
#include "rank/part_tallies.h"
#include "select/calendar.h"

namespace plaudit {
namespace {

constexpr double kFalseShare = 0.05;
/// Topics are counted for so many entities, from those that changed most surely.
constexpr std::size_t kMostExplained = 2000;
constexpr std::uint64_t kChangeSampleBytes = std::uint64_t{32} << 20;
constexpr std::size_t kMostTopicsNamed = 4;
/// The least change in a topic's share of complaints that is worth a verdict.
constexpr double kLeastLeap = 0.1;
constexpr std::int64_t kLeastMentions = 3;
/// A topic is new if it is spoken of so many times as often as before, and seldom with praise.
constexpr double kNoveltyFactor = 10;
constexpr std::int64_t kMentionsPerPraise = 3;
// In standard errors.
constexpr double kMoveBehindVerdict = 2.5;
constexpr double kMoveByItself = 4;

struct TestedChange {
  Change change;
  double p_value = 1;
  double z_score = 0;  ///< How sure it is, in standard errors.

  bool is_down() const {
    if (change.verdict == Change::Verdict::kUnclear) return change.after < change.before;
    return change.verdict == Change::Verdict::kWorse;
  }
};

double p_value_of(double z) { return std::erfc(std::abs(z) / std::sqrt(2.0)); }

void test_difference(const Spread::Uncertainty& before, const Spread::Uncertainty& after,
                     TestedChange& tested) {
  const double variance = before.variance + after.variance;
  // Welch and Satterthwaite's degrees of freedom.
  const double freedom = variance * variance /
                         (before.variance * before.variance / before.freedom +
                          after.variance * after.variance / after.freedom);
  const auto difference =
      static_cast<double>(tested.change.after.millionths - tested.change.before.millionths);
  const double reach = t_quantile(freedom) * std::sqrt(variance);
  tested.change.interval = {{std::llround(difference - reach)}, {std::llround(difference + reach)}};
  // Wallace's normal equivalent of Student's t.
  tested.z_score = (8 * freedom + 1) / (8 * freedom + 3) *
                   std::sqrt(freedom * std::log1p(difference * difference / variance / freedom));
  tested.p_value = p_value_of(tested.z_score);
}

/// Surest first. `overall` comes with its date and `min_reviews`, and gets the rest.
std::vector<TestedChange> test_entities(Passes& passes, const Scorer& scorer, Day split,
                                        OverallChange& overall) {
  const PartRanker ranker(scorer, {.by = RankBy::kMean}, {.intervals = true}, split);
  const Passes::Pass pass = passes.next();
  const Heartbeat& heartbeat = passes.heartbeat();
  const TallyTable table = ranker.tally(pass.reviews, pass.run);
  StringTable ids;
  std::vector<std::array<const std::int64_t*, 2>> halves;
  std::vector<const std::int64_t*> rows;
  std::array<std::int64_t, 2> reviews{};
  std::array<std::int64_t, 2> points{};
  for (std::uint32_t row = 0; row < table.ids().size(); ++row) {
    heartbeat.beat();
    const PartKey key = PartKey::parse(table.ids()[row]);
    const std::uint32_t entity = ids.insert(key.id);
    halves.resize(ids.size());
    halves[entity].at(key.period) = rows.emplace_back(table.row(row));
    reviews.at(key.period) += table.row(row)[kReviews];
    add_checked(points.at(key.period), table.row(row)[kTotal]);
  }
  const auto mean = [](std::int64_t total, std::int64_t count) {
    return Points{rounded_quotient(total, count)};
  };
  overall.entities = halves.size();
  overall.reviews_before = reviews[0];
  overall.reviews_after = reviews[1];
  if (reviews[0] > 0) overall.before = mean(points[0], reviews[0]);
  if (reviews[1] > 0) overall.after = mean(points[1], reviews[1]);
  if (!overall.has_both_sides()) return {};

  const Spread spread(ranker.moments().value_or(Moments()), rows, heartbeat);
  std::vector<TestedChange> all;
  for (std::uint32_t entity = 0; entity < halves.size(); ++entity) {
    heartbeat.beat();
    const auto [before, after] = halves[entity];
    if (before == nullptr || after == nullptr ||
        std::min(before[kReviews], after[kReviews]) < overall.min_reviews) {
      continue;
    }
    TestedChange& tested =
        all.emplace_back(TestedChange{{.id = std::string(ids[entity]),
                                       .before = mean(before[kTotal], before[kReviews]),
                                       .after = mean(after[kTotal], after[kReviews]),
                                       .reviews_before = before[kReviews],
                                       .reviews_after = after[kReviews]}});
    const auto earlier = spread.uncertainty(before);
    const auto later = spread.uncertainty(after);
    if (earlier && later) test_difference(*earlier, *later, tested);
  }
  overall.compared = all.size();
  std::ranges::sort(all, heartbeat.beating(), [](const TestedChange& tested) {
    return std::pair(-tested.z_score, std::string_view(tested.change.id));
  });
  return all;
}

void note_overall(const OverallChange& overall, const Scorer& scorer, const RunOptions& run) {
  if (overall.before && overall.after) {
    note(run, NoteCode::kSummary,
         fmt::format("compared {} of {} entities, which have {} or more reviews on each side of "
                     "{}; all reviews together went from {:.2f} to {:.2f} {}",
                     overall.compared, overall.entities, overall.min_reviews, overall.at,
                     overall.before->to_double(), overall.after->to_double(),
                     scorer.is_reader() ? "in approval" : "points"));
  } else if (overall.entities > 0) {
    note(run, NoteCode::kNothingLeft,
         fmt::format("there is nothing to compare: no review is {} {}",
                     overall.before ? "on or after" : "before", overall.at));
  }
}

bool excludes_zero(const Change& change) {
  return change.interval && (change.interval->low > Points{} || change.interval->high < Points{});
}

void give_verdicts(std::vector<TestedChange>& surest_first) {
  const auto count = static_cast<double>(surest_first.size());
  std::size_t sure = surest_first.size();
  while (sure > 0 &&
         surest_first[sure - 1].p_value > kFalseShare * static_cast<double>(sure) / count) {
    --sure;
  }
  for (TestedChange& tested : std::span(surest_first).first(sure)) {
    if (!excludes_zero(tested.change)) continue;
    tested.change.verdict = tested.is_down() ? Change::Verdict::kWorse : Change::Verdict::kBetter;
  }
}

/// How many standard errors a count of reviews rose by, as the signed root of a likelihood ratio,
/// which stays honest for counts near zero.
double rise(std::array<double, 2> counts, std::array<double, 2> reviews) {
  const double share = (counts[0] + counts[1]) / (reviews[0] + reviews[1]);
  const auto term = [](double seen, double expected) {
    return seen > 0 ? seen * std::log(seen / expected) : 0;
  };
  double ratio = 0;
  for (std::size_t half = 0; half < 2; ++half) {
    ratio += 2 * (term(counts[half], share * reviews[half]) +
                  term(reviews[half] - counts[half], (1 - share) * reviews[half]));
  }
  return std::copysign(std::sqrt(std::max(ratio, 0.0)),
                       counts[1] / reviews[1] - counts[0] / reviews[0]);
}

/// How much more one topic is praised, complained of and newly spoken of, in standard errors.
struct TopicMove {
  TopicMove(std::string_view topic, const Change& change, const OpinionCounts& before,
            const OpinionCounts& after)
      : name(topic) {
    const std::array reviews{static_cast<double>(change.reviews_before),
                             static_cast<double>(change.reviews_after)};
    const auto counts_of = [&](std::int64_t OpinionCounts::*count) {
      return std::array{static_cast<double>(before.*count), static_cast<double>(after.*count)};
    };
    const std::array blamed = counts_of(&OpinionCounts::complaints);
    const std::array named = counts_of(&OpinionCounts::reviews);
    praise = rise(counts_of(&OpinionCounts::praise), reviews);
    complaints = rise(blamed, reviews);
    is_leap = std::abs(blamed[1] / reviews[1] - blamed[0] / reviews[0]) >= kLeastLeap;
    // A fault that the lexicon has no word for shows only as something that was not there before.
    if (kNoveltyFactor * named[0] / reviews[0] < named[1] / reviews[1] &&
        kMentionsPerPraise * after.praise < after.reviews) {
      novelty = rise(named, reviews);
    }
  }

  /// If praise and complaints both fall, people only speak of it less.
  double size(bool is_down) const {
    const double first = is_down ? -praise : praise;
    const double second = is_down ? complaints : -complaints;
    return std::max(std::max(first, second) + std::min({first, second, 0.0}),
                    is_down ? novelty : 0);
  }

  std::string_view name;
  double praise = 0;
  double complaints = 0;
  double novelty = 0;
  bool is_leap = false;
};

void judge_by_topics(std::vector<TopicMove> moves, double tests, TestedChange& tested) {
  Change& change = tested.change;
  // A mean that points the other way, by more than noise, overrules a topic.
  const bool may_be_worse = tested.is_down() || tested.z_score < 1;
  const bool may_be_better = !tested.is_down();
  std::ranges::sort(moves, {}, &TopicMove::name);
  for (const TopicMove& move : moves) {
    const bool is_down = move.complaints > 0;
    const double size = std::min(std::abs(move.complaints), move.size(is_down));
    if (!move.is_leap || !(is_down ? may_be_worse : may_be_better) || size <= tested.z_score ||
        p_value_of(size) * tests > kFalseShare) {
      continue;
    }
    change.verdict = is_down ? Change::Verdict::kWorse : Change::Verdict::kBetter;
    tested.z_score = size;
  }

  const auto size_of = [&](const TopicMove& move) { return move.size(tested.is_down()); };
  std::ranges::stable_sort(moves, std::greater(), size_of);
  for (const TopicMove& move : std::span(moves).first(std::min(moves.size(), kMostTopicsNamed))) {
    const double least =
        change.verdict == Change::Verdict::kUnclear ? kMoveByItself : kMoveBehindVerdict;
    if (size_of(move) < std::max(least, size_of(moves[0]) / 2)) break;
    change.topics.emplace_back(move.name);
    // Something that is suddenly spoken of deserves a look, even with no verdict.
    if (change.verdict == Change::Verdict::kUnclear) {
      tested.z_score = std::max(tested.z_score, size_of(move));
    }
  }
}

void add_topics(Corpus& corpus, const Scorer& scorer, Day split, std::optional<TopicTable> own,
                const Heartbeat& heartbeat, std::vector<TestedChange>& surest_first) {
  const std::span explained =
      std::span(surest_first).first(std::min(surest_first.size(), kMostExplained));
  std::vector<std::string> ids;
  StringTable places;
  for (const TestedChange& tested : explained) places.insert(ids.emplace_back(tested.change.id));
  const TopicTable table = find_topics(corpus.sample({ids, kChangeSampleBytes}), scorer,
                                       Things::kAll, std::move(own), heartbeat);
  const OpinionTallies tallies = corpus.tally(
      {.terms = table.rows(), .ids = ids, .others = TallyPlan::Others::kSkipped, .split = split});

  std::vector<std::vector<TopicMove>> moves(ids.size());
  double tests = 0;
  for (const OpinionTallies::Row& row : tallies.rows) {
    heartbeat.beat();
    const OpinionKey key = tallies.key_of(row);
    if (key.topic < 0) continue;
    const OpinionCounts& own = row.counts;
    const OpinionCounts other = tallies.at({key.topic, key.id, !key.is_after});
    if ((key.is_after && other.reviews > 0) || own.reviews + other.reviews < kLeastMentions) {
      continue;
    }
    const std::uint32_t place = places.find(key.id);
    const TopicMove move(table.name(key.topic), explained[place].change, key.is_after ? other : own,
                         key.is_after ? own : other);
    if (std::max(move.size(true), move.size(false)) >= kMoveBehindVerdict) {
      moves[place].push_back(move);
    }
    ++tests;
  }
  for (std::size_t place = 0; place < explained.size(); ++place) {
    judge_by_topics(std::move(moves[place]), tests, explained[place]);
  }
}

}  // namespace

Changes changes(const Reviews& reviews, const Scorer& scorer, std::string_view at,
                const ChangeOptions& options, const RunOptions& run) {
  const Day split = parse_day_range("at", at).first;
  std::optional<TopicTable> own = own_topic_table(options.topics_path, run);
  Passes passes(
      reviews,
      {.count = 3, .needs_dates = true, .period_of = [&](Day day) { return day >= split ? 1 : 0; }},
      run);
  Changes found;
  found.overall = {.at = iso_date(split),
                   .min_reviews = std::max<std::int64_t>(options.min_reviews, 1)};
  std::vector<TestedChange> all = test_entities(passes, scorer, split, found.overall);
  note_overall(found.overall, scorer, run);
  if (all.empty()) return found;
  give_verdicts(all);
  LocalCorpus corpus(passes, scorer);
  add_topics(corpus, scorer, split, std::move(own), passes.heartbeat(), all);

  std::ranges::stable_sort(all, passes.heartbeat().beating(), [](const TestedChange& tested) {
    return std::pair(tested.change.verdict, -tested.z_score);
  });
  found.reserve(all.size());
  for (TestedChange& tested : all) found.push_back(std::move(tested.change));
  return found;
}

}  // namespace plaudit
