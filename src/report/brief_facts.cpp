#include "report/brief_facts.h"

#include <algorithm>
#include <array>

#include "base/messages.h"
#include "browse/contents.h"
#include "engine/scan.h"
#include "evidence/near_ids.h"
#include "input/rows.h"
#include "input/source.h"
#include "select/filter.h"

namespace plaudit {
namespace {

/// A problem that is new may cost little as yet, so far more are looked at than are shown.
constexpr std::size_t kRowsLookedAt = 60;

/// The same selection with other dates. Either may be empty.
Reviews between(const Reviews& reviews, std::string since, std::string until) {
  return reselected(reviews, [&](Filter& own, Selection& selection) {
    selection.since = std::move(since);
    selection.until = std::move(until);
    return own.entities;
  });
}

Reviews between(const Reviews& reviews, DayRange days) {
  return between(reviews, iso_date(days.first), iso_date(days.last));
}

/// As many whole months if `days` starts with one, or else as many days.
DayRange stretch_before(DayRange days) {
  const std::int32_t month = period_of(days.first, Period::kMonth);
  if (first_day_of(month, Period::kMonth) != days.first) {
    return {days.first - (days.last - days.first + 1), days.first - 1};
  }
  const std::int32_t months = period_of(days.last, Period::kMonth) - month + 1;
  return {first_day_of(month - months, Period::kMonth), days.first - 1};
}

BriefFacts::Standing standing_in(const RankingPart& part, const std::string& id) {
  const std::vector<RankedEntity>& entities = part.ranking.entities;
  BriefFacts::Standing standing{.entities = entities.size()};
  double others_total = 0;
  double others_reviews = 0;
  for (std::size_t at = 0; at < entities.size(); ++at) {
    const RankedEntity& entity = entities[at];
    const auto reviews = static_cast<double>(entity.tally.reviews);
    if (entity.id != id) {
      others_total += entity.tally.total.to_double();
      others_reviews += reviews;
      continue;
    }
    standing = {.reviews = entity.tally.reviews,
                .approval = entity.tally.total.to_double() / reviews,
                .stars = entity.stars,
                .praise = entity.praise,
                .complaint = entity.complaint,
                .interval = part.intervals.empty() ? std::nullopt : part.intervals[at],
                .place = at + 1,
                .entities = entities.size()};
  }
  if (others_reviews > 0) standing.others_approval = others_total / others_reviews;
  return standing;
}

/// The shortest period that leaves few enough points, each with enough reviews.
Period period_for(DayRange days, std::int64_t reviews) {
  constexpr std::int64_t kMostPoints = 26;
  constexpr std::int64_t kFewestPoints = 3;
  constexpr std::int64_t kReviewsForPoint = 8;
  const auto points = [&](Period per) {
    return std::int64_t{period_of(days.last, per)} - period_of(days.first, per) + 1;
  };
  if (points(Period::kMonth) < kFewestPoints) return Period::kWeek;
  for (const auto& [per, longer] :
       {std::pair(Period::kMonth, Period::kQuarter), {Period::kQuarter, Period::kYear}}) {
    const bool is_steady = points(per) <= kMostPoints && reviews >= kReviewsForPoint * points(per);
    if (is_steady || points(longer) < kFewestPoints) return per;
  }
  return Period::kYear;
}

class BriefGatherer {
 public:
  BriefGatherer(const Reviews& reviews, const std::string& entity, const RunOptions& run)
      : chosen_(reviews),
        id_(clean_id(entity)),
        run_(run),
        quietly_{.threads = run.threads, .on_progress = run.on_progress} {}

  BriefFacts gather() && {
    if (!read_title_and_days()) return std::move(facts_);
    facts_.now = standing(chosen_);
    count_own_reviews();
    if (facts_.earlier_days) facts_.earlier = standing(between(chosen_, *facts_.earlier_days));
    if (facts_.days && facts_.now.reviews > 0) read_history();
    if (facts_.now.reviews > 0) read_opinions();
    return std::move(facts_);
  }

 private:
  /// The other entities then cost no reading, and do not count as tests of their own in changes().
  Reviews own(const Reviews& reviews) const {
    if (is_alone_) return reviews;
    return reselected(reviews, [&](Filter& old, Selection& selection) {
      selection.entities = Reviews::from_memory({});
      return std::make_shared<const EntityTable>(old.entities ? old.entities->only_entity(id_)
                                                              : EntityTable().only_entity(id_));
    });
  }

  /// Returns whether any review can be in the period.
  bool read_title_and_days() {
    const Filter* filter = chosen_.source().filter();
    const Selection given = filter != nullptr ? filter->given() : Selection();
    const Reviews at_any_time = between(chosen_, "", "");
    facts_.selection = at_any_time.source().filter()->in_words();
    const Contents contents = read_contents(at_any_time, {}, run_);
    is_alone_ = contents.entities.size() == 1;
    const auto found = std::ranges::find(contents.entities, id_, &Contents::Entity::id);
    if (found == contents.entities.end()) refuse_id(contents, at_any_time);
    facts_.title = found->title;

    // The scans that follow must find the table of entities as this one read it.
    chosen_ = between(at_any_time, given.since, given.until);
    facts_.days = given.since.empty() ? found->days : contents.days;
    if (!facts_.days) return true;
    if (!given.until.empty()) {
      facts_.days->last = std::min(facts_.days->last, parse_day_range("until", given.until).last);
    }
    if (!given.since.empty()) facts_.days->first = parse_day_range("since", given.since).first;
    if (facts_.days->first > facts_.days->last) {
      facts_.days.reset();
      return false;
    }
    facts_.has_chosen_start = !given.since.empty();
    if (!given.since.empty() && contents.days && facts_.days->first > contents.days->first) {
      facts_.earlier_days = stretch_before(*facts_.days);
      facts_.earlier_days->first = std::max(facts_.earlier_days->first, contents.days->first);
    }
    return true;
  }

  [[noreturn]] void refuse_id(const Contents& contents, const Reviews& reviews) const {
    NearIds near(id_);
    for (const Contents::Entity& other : contents.entities) {
      near.consider(std::array<std::string_view, 1>{other.id});
    }
    throw unknown_id_error(id_, selection_caveat(reviews) + near.advice());
  }

  BriefFacts::Standing standing(const Reviews& reviews) const {
    const std::vector<RankingPart> parts =
        rank_parts(reviews, Scorer::reader(), {}, {.intervals = true}, quietly_);
    return parts.empty() ? BriefFacts::Standing() : standing_in(parts.front(), id_);
  }

  void count_own_reviews() {
    RunOptions listening = quietly_;
    listening.on_note = [this](NoteKind, const Note& said) {
      const NoteCode code = said.code();
      if (code == NoteCode::kUncounted || code == NoteCode::kNoView || code == NoteCode::kLeftOut) {
        // What follows names a file and a line, which mean nothing to a brief's reader.
        facts_.left_out.push_back(said.text().substr(0, said.text().find(" (first")));
      }
    };
    for (const RankingPart& part :
         rank_parts(own(chosen_), Scorer::reader(), {}, {.group_column = "language"}, listening)) {
      const std::int64_t reviews = part.ranking.review_count;
      if (reviews > 0) facts_.languages.emplace_back(part.group, reviews);
    }
    std::ranges::stable_sort(facts_.languages, std::greater(),
                             [](const auto& one) { return one.second; });
  }

  void read_history() {
    const DayRange days = facts_.days.value();
    const DayRange both{facts_.earlier_days.value_or(days).first, days.last};
    const Reviews reviews = between(chosen_, both);
    facts_.per = period_for(both, facts_.now.reviews + facts_.earlier.reviews);
    std::int32_t period = period_of(both.first, facts_.per);
    for (const RankingPart& part :
         rank_parts(reviews, Scorer::reader(), {}, {.per = facts_.per}, quietly_)) {
      while (period_name(period, facts_.per) != part.period) ++period;
      facts_.history.push_back({period, standing_in(part, id_)});
    }
    const std::string at = facts_.earlier_days ? iso_date(days.first) : "";
    const Changes found = changes(own(reviews), Scorer::reader(), at, {}, quietly_);
    if (!found.empty()) facts_.change = found.front();
  }

  void read_opinions() {
    constexpr std::size_t kMostRequests = 3;
    const std::optional<Reviews> earlier =
        facts_.earlier_days ? std::optional(between(chosen_, *facts_.earlier_days)) : std::nullopt;
    facts_.problems =
        compared_problems(chosen_, earlier, {.entity = id_, .top = kRowsLookedAt}, quietly_);
    for (const ComparedProblem& problem : facts_.problems) note_rise(problem);
    facts_.requests =
        problems(own(chosen_), {.entity = id_, .top = kMostRequests, .requests = true}, quietly_);
    facts_.praised =
        topics(chosen_, Scorer::reader(), {.entity = id_, .top = kRowsLookedAt}, quietly_);
    std::erase_if(facts_.praised, [](const Topic& topic) { return topic.side != Side::kPraise; });
  }

  void note_rise(const ComparedProblem& problem) {
    BriefFacts::Rise rise{problem, problem.earlier, problem.now};
    if (facts_.earlier_days) {
      if (problem.earlier.all_reviews >= kFewestReviewsToJudge &&
          is_clear_rise(rise.before, rise.after, facts_.problems.size())) {
        facts_.rises.push_back(std::move(rise));
      }
      return;
    }
    if (problem.since.empty()) return;
    rise.after = {};
    for (ProblemRate* side = &rise.before; const Problem::Step& step : problem.history) {
      if (step.name == problem.since) side = &rise.after;
      *side = {side->reviews + step.reviews, side->all_reviews + step.all_reviews};
    }
    facts_.rises.push_back(std::move(rise));
  }

  Reviews chosen_;
  std::string id_;
  bool is_alone_ = false;
  const RunOptions& run_;
  RunOptions quietly_;
  BriefFacts facts_;
};

}  // namespace

BriefFacts gather_brief_facts(const Reviews& reviews, const std::string& entity,
                              const RunOptions& run) {
  make_rereadable(reviews, "a brief", run);
  return BriefGatherer(reviews, entity, run).gather();
}

}  // namespace plaudit
