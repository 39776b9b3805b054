// Reviews are long and varied: a new fault in a fifth of them is lost in the noise of their
// approval, while its own count leaps. So a leap in the complaints of one problem or topic gives a
// verdict too, if none of all those tested would leap so far by chance. The problems and topics
// that moved also say why. Tested in tests/opinion/changes_test.cpp.
#include "opinion/changes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/messages.h"
#include "opinion/change_tests.h"
#include "opinion/problems.h"
#include "opinion/shift.h"
#include "opinion/topics.h"

namespace plaudit {
namespace {

constexpr double kChanceOfLeap = 0.03;
/// Topics are counted for so many entities, from those that changed most surely.
constexpr std::size_t kMostExplained = 2000;
constexpr std::uint64_t kChangeSampleBytes = std::uint64_t{32} << 20;
constexpr std::size_t kMostTopicsNamed = 4;
// The least change in the share of complaints that is worth a verdict.
constexpr double kLeastLeapOfTopic = 0.1;
constexpr double kLeastLeapOfProblem = 0.05;
constexpr std::int64_t kLeastMentions = 3;
/// A topic is new if it is spoken of so many times as often as before, and seldom with praise.
constexpr double kNoveltyFactor = 10;
constexpr std::int64_t kMentionsPerPraise = 3;
/// In standard errors.
constexpr double kLeastNamedMove = 2.3;

void note_overall(const OverallChange& overall, const Scorer& scorer, const RunOptions& run) {
  const std::string compared =
      fmt::format("compared {} of {} entities, which have {} or more reviews on each side of",
                  overall.compared, overall.entities, overall.min_reviews);
  if (overall.at.empty()) {
    note(run, overall.compared > 0 ? NoteCode::kSummary : NoteCode::kNothingLeft,
         compared + " some date");
  } else if (overall.before && overall.after) {
    note(run, NoteCode::kSummary,
         fmt::format("{} {}; all reviews together went from {:.2f} to {:.2f} {}", compared,
                     overall.at, overall.before->to_double(), overall.after->to_double(),
                     scorer.is_reader() ? "in approval" : "points"));
  } else if (overall.entities > 0) {
    note(run, NoteCode::kNothingLeft,
         fmt::format("there is nothing to compare: no review is {} {}",
                     overall.before ? "on or after" : "before", overall.at));
  }
}

/// How much more one topic is praised, complained of and newly spoken of, in standard errors.
struct TopicMove {
  TopicMove(std::string_view topic, bool of_problem, const Change& change,
            const OpinionCounts& before, const OpinionCounts& after)
      : name(topic), is_problem(of_problem) {
    const auto shares_of = [&](std::int64_t OpinionCounts::*count) {
      return std::pair(
          static_cast<double>(before.*count) / static_cast<double>(change.reviews_before),
          static_cast<double>(after.*count) / static_cast<double>(change.reviews_after));
    };
    const auto rise_of = [&](std::int64_t OpinionCounts::*count) {
      return shift_between(
          std::array{std::max(change.reviews_before - before.*count, std::int64_t{0}),
                     before.*count},
          std::array{std::max(change.reviews_after - after.*count, std::int64_t{0}), after.*count});
    };
    complaints = rise_of(&OpinionCounts::complaints);
    const auto [blamed_before, blamed_after] = shares_of(&OpinionCounts::complaints);
    // Shorter reviews tell of fewer problems, so a fall in one proves no change for the better.
    is_leap = is_problem
                  ? blamed_after - blamed_before >= std::max(kLeastLeapOfProblem, blamed_before)
                  : std::abs(blamed_after - blamed_before) >= kLeastLeapOfTopic;
    if (is_problem) return;
    praise = rise_of(&OpinionCounts::praise);
    // A fault that is not read as one shows only as something that was not there before.
    const auto [named_before, named_after] = shares_of(&OpinionCounts::reviews);
    if (kNoveltyFactor * named_before < named_after &&
        kMentionsPerPraise * after.praise < after.reviews) {
      novelty = rise_of(&OpinionCounts::reviews);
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
  bool is_problem;
  double praise = 0;
  double complaints = 0;
  double novelty = 0;
  bool is_leap = false;
};

void judge_by_leaps(std::span<const TopicMove> moves, double tests, TestedChange& tested) {
  Change& change = tested.change;
  if (change.verdict != Change::Verdict::kUnclear || !tested.has_enough()) return;
  double best = 0;
  for (const TopicMove& move : moves) {
    const bool is_down = move.complaints > 0;
    const double size = std::min(std::abs(move.complaints), move.size(is_down));
    // Reviews that went the other way as wholes overrule a topic: nobody would believe a row that
    // says "worse" beside a rise.
    const bool is_possible = is_down ? tested.worsening > -1 && change.after <= change.before
                                     : tested.worsening < -1 && change.after > change.before;
    if (!move.is_leap || !is_possible || size <= best ||
        chance_of(size) * tests * tested.looks > kChanceOfLeap) {
      continue;
    }
    change.verdict = is_down ? Change::Verdict::kWorse : Change::Verdict::kBetter;
    tested.sureness = best = size;
  }
}

void name_moves(std::vector<TopicMove> moves, Change& change) {
  if (change.verdict == Change::Verdict::kUnclear) return;
  const auto size_of = [&](const TopicMove& move) {
    return move.size(change.verdict == Change::Verdict::kWorse);
  };
  std::ranges::stable_sort(moves, std::greater(), size_of);
  const double least = moves.empty() ? 0 : std::max(kLeastNamedMove, size_of(moves[0]) / 2);
  std::erase_if(moves, [&](const TopicMove& move) { return size_of(move) < least; });
  std::ranges::stable_sort(moves, std::greater(), &TopicMove::is_problem);
  for (const TopicMove& move : moves) {
    // "Rude staff" has said it better than "staff".
    const bool is_said = std::ranges::any_of(change.topics, [&](const std::string& name) {
      return name.find(move.name) != std::string::npos;
    });
    if (!is_said && change.topics.size() < kMostTopicsNamed) change.topics.emplace_back(move.name);
  }
}

/// The topics of the table, and after them the problems. `names` gets the name of each.
TallyPlan plan_of_moves(Corpus& corpus, const Scorer& scorer, std::optional<TopicTable> own,
                        std::span<const TestedChange> explained, const Heartbeat& heartbeat,
                        std::vector<std::string>& names) {
  TallyPlan plan{.others = TallyPlan::Others::kSkipped};
  for (const TestedChange& tested : explained) {
    plan.ids.push_back(tested.change.id);
    plan.splits.push_back(tested.split);
  }
  const ReviewSample sample =
      corpus.sample({.ids = plan.ids, .chosen_bytes = kChangeSampleBytes, .has_days = true});
  const TopicTable table = find_topics(sample, scorer, Things::kAll, std::move(own), heartbeat);
  plan.terms = table.rows();
  for (std::uint32_t topic = 0; topic < table.topic_count(); ++topic) {
    names.emplace_back(table.name(topic));
  }
  if (!scorer.is_reader()) return plan;
  plan.problems.wordings = with_discovered({}, sample.chosen, Sought::kProblems, heartbeat);
  plan.problems.scope = ProblemFinder::Scope::kReports;
  const ProblemRules rules(plan.problems.wordings);
  for (std::uint32_t problem = 0; problem < rules.count(); ++problem) {
    if (rules.name(problem).starts_with(kAnyRequest)) continue;
    plan.problems.topics.emplace_back(rules.name(problem), names.size());
    names.emplace_back(rules.name(problem));
  }
  return plan;
}

void add_topics(Corpus& corpus, const Scorer& scorer, std::optional<TopicTable> own,
                const Heartbeat& heartbeat, std::vector<TestedChange>& surest_first) {
  const auto too_few =
      std::stable_partition(surest_first.begin(), surest_first.end(),
                            [](const TestedChange& tested) { return tested.has_enough(); });
  const auto candidates = static_cast<std::size_t>(too_few - surest_first.begin());
  const std::span explained = std::span(surest_first).first(std::min(candidates, kMostExplained));
  if (explained.empty()) return;
  std::vector<std::string> names;
  const TallyPlan plan = plan_of_moves(corpus, scorer, std::move(own), explained, heartbeat, names);
  const OpinionTallies tallies = corpus.tally(plan);
  StringTable places;
  for (const std::string& id : plan.ids) places.insert(id);

  std::vector<std::vector<TopicMove>> moves(explained.size());
  double tests = 0;
  for (const OpinionTallies::Row& row : tallies.rows) {
    heartbeat.beat();
    const OpinionKey key = tallies.key_of(row);
    if (key.topic < 0) continue;
    const OpinionCounts& counts = row.counts;
    const OpinionCounts other = tallies.at({key.topic, key.id, !key.is_after});
    if ((key.is_after && other.reviews > 0) || counts.reviews + other.reviews < kLeastMentions) {
      continue;
    }
    const std::uint32_t place = places.find(key.id);
    const bool is_problem = names.size() - key.topic <= plan.problems.topics.size();
    const TopicMove move(names[key.topic], is_problem, explained[place].change,
                         key.is_after ? other : counts, key.is_after ? counts : other);
    if (std::max(move.size(true), move.size(false)) >= kLeastNamedMove) {
      moves[place].push_back(move);
    }
    tests += counts.complaints + other.complaints >= kLeastMentions ? 1 : 0;
  }
  // Those were chosen for having moved, so the ones that were passed over count as tested too.
  tests *= static_cast<double>(candidates) / static_cast<double>(explained.size());
  for (std::size_t place = 0; place < explained.size(); ++place) {
    std::ranges::sort(moves[place], {},
                      [](const TopicMove& move) { return std::pair(move.name, move.is_problem); });
    judge_by_leaps(moves[place], tests, explained[place]);
    name_moves(std::move(moves[place]), explained[place].change);
  }
}

/// Among many entities and dates, some plain intervals leave 0 out by chance. They would be read as
/// verdicts.
void widen_if_unclear(Change& change) {
  if (change.verdict != Change::Verdict::kUnclear || !change.interval) return;
  const std::int64_t difference = change.after.millionths - change.before.millionths;
  constexpr std::int64_t kPartsToMargin = 10;
  const std::int64_t reach = std::abs(difference) + std::abs(difference) / kPartsToMargin;
  if (change.interval->low >= Points{} || change.interval->high <= Points{}) {
    change.interval = {{difference - reach}, {difference + reach}};
  }
}

std::optional<Day> split_at(std::string_view at) {
  return at.empty() ? std::nullopt : std::optional(parse_day_range("at", at).first);
}

}  // namespace

Changes changes(Corpus& corpus, const Scorer& scorer, std::string_view at,
                const ChangeOptions& options, const RunOptions& run) {
  const std::optional<Day> split = split_at(at);
  std::optional<TopicTable> own = own_topic_table(options.topics_path, run);
  const Heartbeat heartbeat = corpus.heartbeat(run);
  Changes found;
  found.overall = {.at = split ? iso_date(*split) : "",
                   .min_reviews = std::max<std::int64_t>(options.min_reviews, 1)};
  std::vector<TestedChange> all = test_entities(corpus, scorer, split, found.overall, heartbeat);
  note_overall(found.overall, scorer, run);
  add_topics(corpus, scorer, std::move(own), heartbeat, all);

  std::ranges::stable_sort(all, heartbeat.beating(), [](const TestedChange& tested) {
    return std::pair(tested.change.verdict, -tested.sureness);
  });
  found.reserve(all.size());
  for (TestedChange& tested : all) widen_if_unclear(found.emplace_back(std::move(tested.change)));
  return found;
}

Changes changes(const Reviews& reviews, const Scorer& scorer, std::string_view at,
                const ChangeOptions& options, const RunOptions& run) {
  split_at(at);  // A bad date is refused before a pipe is copied.
  Passes passes(reviews, {.count = 3, .is_for_reader = scorer.is_reader(), .needs_dates = true},
                run);
  LocalCorpus corpus(passes, scorer);
  return changes(corpus, scorer, at, options, run);
}

}  // namespace plaudit
