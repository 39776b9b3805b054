#include "opinion/problems.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "base/messages.h"
#include "evidence/near_ids.h"
#include "input/rows.h"
#include "opinion/shift.h"
#include "rank/order.h"
#include "select/cell_value.h"

namespace plaudit {
namespace {

constexpr std::uint64_t kProblemSampleBytes = std::uint64_t{10} << 20;

// A problem has clearly been commoner if all these hold.
constexpr double kLeastRiseFactor = 2;
constexpr std::int64_t kLeastLaterReviews = 5;
constexpr double kChanceOfRise = 0.002;

/// The step from which the share is higher, allowing for having looked at each. Empty if none is.
std::string start_of_rise(const std::vector<Problem::Step>& history) {
  using Counts = std::array<std::int64_t, 2>;  // The reviews without the problem, and with it.
  const auto add = [](Counts& counts, const Problem::Step& step, int times) {
    counts = {counts[0] + times * (step.all_reviews - step.reviews),
              counts[1] + times * step.reviews};
  };
  const auto share_of = [](const Counts& counts) {
    return static_cast<double>(counts[1]) / static_cast<double>(counts[0] + counts[1]);
  };
  Counts before{};
  Counts after{};
  for (const Problem::Step& step : history) add(after, step, 1);
  const std::int64_t all = after[0] + after[1];
  double best = 0;
  std::size_t start = 0;
  std::array<Counts, 2> at_best{};
  for (std::size_t at = 1; at < history.size(); ++at) {
    add(before, history[at - 1], 1);
    add(after, history[at - 1], -1);
    if (after[1] < kLeastLaterReviews || share_of(after) <= share_of(before)) continue;
    if (const double rise = shift_between(before, after); rise > best) {
      std::tie(best, start, at_best) = std::tuple(rise, at, std::array{before, after});
    }
  }
  if (start == 0 || share_of(at_best[1]) < kLeastRiseFactor * share_of(at_best[0]) ||
      chance_of(best) * looks_among(history.size() - 1, all, best) > kChanceOfRise) {
    return {};
  }
  // One that came and went has not been commoner since.
  Counts latest{};
  for (std::size_t at = history.size();
       2 * (latest[0] + latest[1]) < at_best[1][0] + at_best[1][1];) {
    add(latest, history[--at], 1);
  }
  return share_of(latest) > share_of(at_best[0]) ? history[start].name : "";
}

/// How much the mean of all would rise if some were like the rest.
Points cost_of(std::int64_t sum, std::int64_t count, std::int64_t all_sum, std::int64_t all_count) {
  if (count == all_count) return {};
  const double rest = static_cast<double>(all_sum - sum) / static_cast<double>(all_count - count);
  return {std::llround(rest - static_cast<double>(all_sum) / static_cast<double>(all_count))};
}

/// One period and group.
struct ProblemPart {
  std::map<std::size_t, std::map<std::int32_t, ProblemCounts>> by_step;
  std::map<std::int32_t, ProblemCounts> counts;
  std::map<std::int32_t, OpinionTallies::Quote> quotes;
};

/// "Stuck" is a problem of apps, and means something else of a dress. So a problem is out of place
/// if it is rare, and all the problems of its kind of thing together are rare too.
class KindsOfThing {
 public:
  KindsOfThing(const ProblemRules& rules, const ProblemPart& part) {
    for (const auto& [number, own] : part.counts) {
      if (number == ProblemTallies::kAllReviews || rules.name(number).starts_with(kAnyRequest)) {
        continue;
      }
      reports_[kind_of_problem(rules.name(number))] += own.reviews;
      all_reports_ += own.reviews;
    }
  }

  bool is_out_of_place(std::string_view problem, std::int64_t reviews) const {
    constexpr std::int64_t kRarestProblem = 33;  // One report in so many.
    constexpr std::int64_t kRarestKind = 12;
    constexpr std::int64_t kMainKind = 5;
    constexpr std::string_view kNotKind = "not ";
    const std::string_view kind = kind_of_problem(problem);
    // A dress that "did not work for me" has no fault to mend.
    if (kind.starts_with(kNotKind)) {
      return kMainKind * reports_of(kind.substr(kNotKind.size())) > all_reports_;
    }
    return !kind.empty() && kRarestProblem * reviews < all_reports_ &&
           kRarestKind * reports_of(kind) < all_reports_;
  }

 private:
  std::int64_t reports_of(std::string_view kind) const {
    const auto found = reports_.find(kind);
    return found != reports_.end() ? found->second : 0;
  }

  std::map<std::string_view, std::int64_t> reports_;
  std::int64_t all_reports_ = 0;
};

ProblemPlan problem_plan_for(Corpus& corpus, const ProblemOptions& options, const RunOptions& run) {
  ProblemPlan plan{
      read_wordings(options.problems_path, options.requests),
      clean_id(options.entity),
      {options.per, options.group_column},
      options.along_column,
      options.requests ? ProblemFinder::Scope::kEverything : ProblemFinder::Scope::kReports};
  try {
    const ProblemRules checked(plan.wordings);
  } catch (const Error& error) {
    throw at_place(options.problems_path, error);
  }
  const bool is_of_one = !plan.entity.empty();
  const ReviewSample sample = corpus.sample({.ids = std::vector(is_of_one ? 1 : 0, plan.entity),
                                             .chosen_bytes = kProblemSampleBytes,
                                             .others_bytes = is_of_one ? 0 : kProblemSampleBytes,
                                             .has_days = true});
  if (is_of_one && sample.chosen.by_hash.empty()) {
    throw unknown_id_error(plan.entity, sample.advice);
  }
  plan.wordings = with_discovered(
      std::move(plan.wordings), is_of_one ? sample.chosen : sample.others,
      options.requests ? Sought::kRequests : Sought::kProblems, corpus.heartbeat(run));
  return plan;
}

class ProblemList {
 public:
  ProblemList(Corpus& corpus, const ProblemOptions& options, const RunOptions& run)
      : options_(options),
        plan_(problem_plan_for(corpus, options, run)),
        rules_(plan_.wordings),
        tallies_(corpus.tally(plan_)),
        groups_(options.group_column, counts_by(&PartKey::group)),
        steps_(options.along_column, counts_by(&PartKey::id)) {
    for (const auto& [text, by_problem] : tallies_.counts) {
      const PartKey key = PartKey::parse(text);
      ProblemPart& part = parts_[place_of(key)];
      for (const auto& [problem, counts] : by_problem) {
        part.counts[problem] += counts;
        if (!key.id.empty()) part.by_step[steps_.place_of(key.id)][problem] += counts;
      }
    }
    for (const auto& [text, by_problem] : tallies_.quotes) {
      ProblemPart& part = parts_[place_of(PartKey::parse(text))];
      for (const auto& [problem, quote] : by_problem) part.quotes[problem].offer(quote);
    }
    for (const auto& [place, part] : parts_) list(place, part);
  }

  const ProblemPlan& plan() const { return plan_; }
  std::vector<Problem> take() { return std::move(listed_); }

  /// What the problem is shown as, if it is listed.
  std::optional<std::string_view> listed_name(std::uint32_t problem) const {
    return listed_numbers_.contains(problem) ? std::optional(shown_name(problem)) : std::nullopt;
  }

  /// For each listed problem, in these tallies of the same plan.
  std::vector<ProblemRate> rates_in(const ProblemTallies& tallies) const {
    std::map<std::int32_t, std::int64_t> sums;
    for (const auto& [key, by_problem] : tallies.counts) {
      for (const auto& [problem, counts] : by_problem) sums[problem] += counts.reviews;
    }
    std::vector<ProblemRate> rates;
    rates.reserve(numbers_.size());
    for (const std::int32_t number : numbers_) {
      rates.push_back({sums[number], sums[ProblemTallies::kAllReviews]});
    }
    return rates;
  }
  const ProblemTallies& tallies() const { return tallies_; }

  void add_others_shares(Corpus& corpus) {
    TallyPlan others{.others = TallyPlan::Others::kEach,
                     .problems = {.scope = plan_.scope},
                     .parts = plan_.parts};
    for (const std::uint32_t problem : listed_numbers_) {
      others.problems.topics.emplace_back(rules_.name(problem), problem);
    }
    std::ranges::copy_if(
        plan_.wordings, std::back_inserter(others.problems.wordings), [&](const WordingRow& row) {
          const std::optional<std::uint32_t> problem = rules_.number_of(row.problem);
          return !problem || problem == ProblemRules::kAnyRequestNumber ||
                 listed_numbers_.contains(*problem);
        });
    const OpinionTallies tallies = corpus.tally(others);
    std::map<std::tuple<std::string, std::string, std::int32_t>, OpinionCounts> sums;
    for (const OpinionTallies::Row& row : tallies.rows) {
      const std::string_view id = tallies.key_of(row).id;
      const PartKey key = plan_.parts.has_parts() ? PartKey::parse(id) : PartKey{.id = id};
      if (key.id == plan_.entity) continue;
      sums[{plan_.parts.name_of(key.period), key.group.empty() ? "" : value_key(key.group),
            row.topic}] += row.counts;
    }
    for (std::size_t at = 0; at < listed_.size(); ++at) {
      Problem& problem = listed_[at];
      const auto counts_of = [&](std::int32_t topic) {
        return sums[{problem.period, problem.group.empty() ? "" : value_key(problem.group), topic}];
      };
      if (const std::int64_t all = counts_of(OpinionKey::kWholeReviews).reviews; all > 0) {
        problem.others_share =
            static_cast<double>(counts_of(numbers_[at]).complaints) / static_cast<double>(all);
      }
    }
  }

 private:
  using PartPlace = std::pair<std::int32_t, std::size_t>;

  Groups::Counts counts_by(std::string_view PartKey::*member) const {
    Groups::Counts counts;
    for (const auto& [text, by_problem] : tallies_.counts) {
      counts[PartKey::parse(text).*member] += by_problem.at(ProblemTallies::kAllReviews).reviews;
    }
    return counts;
  }

  PartPlace place_of(const PartKey& key) const { return {key.period, groups_.place_of(key.group)}; }

  std::string_view shown_name(std::uint32_t problem) const {
    return rules_.name(problem).substr(options_.requests ? kRequestPrefix.size() : 0);
  }

  void list(PartPlace place, const ProblemPart& part) {
    const ProblemCounts& all = part.counts.at(ProblemTallies::kAllReviews);
    const bool is_in_stars = 2 * all.rated >= all.reviews;
    const KindsOfThing kinds(rules_, part);
    std::vector<std::pair<Problem, std::int32_t>> found;
    for (const auto& [number, own] : part.counts) {
      if (number == ProblemTallies::kAllReviews || number == ProblemRules::kAnyRequestNumber ||
          rules_.name(number).starts_with(kRequestPrefix) != options_.requests ||
          kinds.is_out_of_place(rules_.name(number), own.reviews)) {
        continue;
      }
      Problem problem{.period = plan_.parts.name_of(place.first),
                      .group = std::string(groups_.name(place.second)),
                      .name = std::string(shown_name(number)),
                      .reviews = own.reviews,
                      .share = static_cast<double>(own.reviews) / static_cast<double>(all.reviews),
                      .cost = is_in_stars
                                  ? cost_of(own.stars, own.rated, all.stars, all.rated)
                                  : cost_of(own.approval, own.judging, all.approval, all.judging),
                      .is_cost_in_stars = is_in_stars,
                      .quotation = part.quotes.at(number).quotation};
      if (own.rated > 0) problem.stars = Points{rounded_quotient(own.stars, own.rated)};
      found.emplace_back(std::move(problem), number);
    }
    // Those who ask for more are often the most content, so a request costs nothing. A problem that
    // every review has leaves no rest to compare with.
    std::ranges::sort(found, {}, [&](const auto& one) {
      const Problem& problem = one.first;
      return std::tuple(problem.reviews < all.reviews,
                        options_.requests ? 0 : -problem.cost.millionths, -problem.reviews,
                        std::string_view(problem.name));
    });
    for (auto& [problem, number] : std::span(found).first(std::min(found.size(), options_.top))) {
      for (const auto& [step, counts] : part.by_step) {
        const auto own = counts.find(number);
        problem.history.push_back({std::string(steps_.name(step)),
                                   own != counts.end() ? own->second.reviews : 0,
                                   counts.at(ProblemTallies::kAllReviews).reviews});
      }
      problem.since = start_of_rise(problem.history);
      listed_.push_back(std::move(problem));
      numbers_.push_back(number);
      listed_numbers_.insert(number);
    }
  }

  const ProblemOptions& options_;
  ProblemPlan plan_;
  ProblemRules rules_;
  ProblemTallies tallies_;
  Groups groups_;
  Groups steps_;
  std::map<PartPlace, ProblemPart> parts_;
  std::vector<Problem> listed_;
  std::vector<std::int32_t> numbers_;  // Of each of those.
  std::set<std::uint32_t> listed_numbers_;
};

Passes passes_for(const Reviews& reviews, const ProblemOptions& options, unsigned count,
                  const RunOptions& run) {
  Passes::Needs needs{.count = count,
                      .needs_id = !options.entity.empty(),
                      .is_for_reader = true,
                      .needs_dates = options.per.has_value(),
                      .attributes = {{.is_date = true, .is_required = false},
                                     {.is_required = false, .is_rating = true}}};
  for (const std::string& column : std::set{options.along_column, options.group_column}) {
    if (!column.empty()) needs.attributes.push_back({column});
  }
  return {reviews, needs, run};
}

}  // namespace

std::vector<WordingRow> with_discovered(std::vector<WordingRow> known, const TextSample& sample,
                                        Sought sought, const Heartbeat& heartbeat) {
  std::vector<DatedText> texts;
  std::uint64_t bytes = 0;
  for (const auto& [hash, text] : sample.by_hash) {
    // A short text that comes often is many people's, but a long one is one review, copied.
    constexpr std::size_t kLongestStockText = 100;
    constexpr std::uint64_t kMostCopies = 50;
    const std::uint64_t copies =
        text.text.size() <= kLongestStockText ? std::min(text.copies, kMostCopies) : 1;
    if ((bytes += copies * text.text.size()) > kProblemSampleBytes) break;
    texts.insert(texts.end(), copies, {text.text, text.first_day});
  }
  std::ranges::move(discover(texts, ProblemRules(known), sought, heartbeat),
                    std::back_inserter(known));
  return known;
}

std::vector<Problem> problems(Corpus& corpus, const ProblemOptions& options,
                              const RunOptions& run) {
  ProblemList list(corpus, options, run);
  if (!options.entity.empty()) list.add_others_shares(corpus);
  return list.take();
}

std::vector<Problem> problems(const Reviews& reviews, const ProblemOptions& options,
                              const RunOptions& run) {
  Passes passes = passes_for(reviews, options, options.entity.empty() ? 2 : 3, run);
  LocalCorpus corpus(passes, Scorer::reader());
  return problems(corpus, options, run);
}

bool is_clear_rise(const ProblemRate& earlier, const ProblemRate& later, std::size_t problems) {
  constexpr double kChanceOfAnyRise = 0.1;  // Either way, so half of that for a rise.
  constexpr std::int64_t kLeastReports = 3;
  if (later.reviews < kLeastReports || later.share() < kLeastRiseFactor * earlier.share()) {
    return false;
  }
  const auto levels = [](const ProblemRate& rate) {
    return std::array{rate.all_reviews - rate.reviews, rate.reviews};
  };
  return chance_of(shift_between(levels(earlier), levels(later))) * static_cast<double>(problems) <
         kChanceOfAnyRise;
}

std::vector<ComparedProblem> compared_problems(const Reviews& reviews,
                                               const std::optional<Reviews>& earlier,
                                               const ProblemOptions& options,
                                               const RunOptions& run) {
  Passes passes = passes_for(reviews, options, 3, run);
  LocalCorpus corpus(passes, Scorer::reader());
  ProblemList list(corpus, options, run);
  list.add_others_shares(corpus);
  const std::vector<ProblemRate> now = list.rates_in(list.tallies());
  const std::vector<ProblemRate> before =
      list.rates_in(earlier ? tally_problems(*earlier, list.plan(), run) : ProblemTallies());
  std::vector<ComparedProblem> compared;
  for (Problem& problem : list.take()) {
    compared.push_back({std::move(problem), now[compared.size()], before[compared.size()]});
  }
  return compared;
}

Subject subject_of_problem(Corpus& corpus, const ProblemOptions& options, const std::string& name,
                           const RunOptions& run) {
  ProblemPlan plan = problem_plan_for(corpus, options, run);
  const std::string whole_name = std::string(options.requests ? kRequestPrefix : "") + name;
  if (!ProblemRules(plan.wordings).number_of(whole_name)) {
    throw option_error(fmt::format("these reviews have no {} \"{}\"",
                                   options.requests ? "request" : "problem", name));
  }
  return {.problems = {std::move(plan.wordings), {{whole_name, 0}}, plan.scope}};
}

void tag_problems(const Reviews& reviews, const ProblemOptions& options,
                  const std::function<void(const ProblemTag&)>& sink, const RunOptions& run) {
  Passes passes = passes_for(reviews, options, 3, run);
  LocalCorpus corpus(passes, Scorer::reader());
  const ProblemList list(corpus, options, run);
  const Passes::Pass pass = passes.next();
  for_each_with_problems(
      pass.reviews, list.plan(), pass.run,
      [&](std::uint64_t row, std::string_view id, std::span<const std::uint32_t> found) {
        bool is_tagged = false;
        for (const std::uint32_t problem : found) {
          const std::optional<std::string_view> name = list.listed_name(problem);
          if (name) sink({row, id, *name});
          is_tagged = is_tagged || name;
        }
        if (options.requests && !is_tagged &&
            std::ranges::count(found, ProblemRules::kAnyRequestNumber) > 0) {
          sink({row, id, {}});
        }
      });
}

}  // namespace plaudit
