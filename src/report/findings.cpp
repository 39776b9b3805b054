#include "report/findings.h"

#include <limits>
#include <utility>

#include "base/messages.h"
#include "engine/scan.h"
#include "evidence/entity_scan.h"
#include "evidence/passes.h"
#include "evidence/sentence_collector.h"
#include "evidence/term_collector.h"
#include "input/source.h"
#include "opinion/things.h"
#include "opinion/topics.h"
#include "plaudit/error.h"
#include "rank/order.h"
#include "rank/tally_table.h"
#include "select/filter.h"

namespace plaudit {
namespace {

constexpr unsigned kPasses = 7;

/// A long list gets less evidence for each entity, to keep the page small.
std::size_t evidence_of_each_side(std::size_t listed) { return listed <= 200 ? 5 : 3; }

void count_entities(const TallyTable& table, std::int64_t min_reviews, const Heartbeat& heartbeat,
                    Findings& findings) {
  std::vector<std::int64_t> sums(kFirstCategory + table.categories().size());
  for (std::uint32_t entity = 0; entity < table.ids().size(); ++entity) {
    heartbeat.beat();
    const std::vector<std::int64_t> row = table.rows().flat(entity);
    for (std::size_t column = 0; column < sums.size(); ++column) {
      add_checked(sums[column], row[column]);
    }
    if (row[kReviews] == 0) {
      ++findings.unscored_count;
    } else if (row[kReviews] >= min_reviews) {
      ++findings.eligible_count;
    }
  }
  findings.entity_count = table.ids().size() - findings.unscored_count;
  findings.overall = tally_from_row(sums.data(), table.categories().size());
}

/// Ranks the reviews, and lets go of the other entities' tallies before the later passes.
RankingPart rank_all(Passes& passes, const Scorer& scorer, const RankOptions& options,
                     Findings& findings) {
  const PartRanker ranker(scorer, options, {.intervals = options.by != RankBy::kTotal});
  const Passes::Pass pass = passes.next();
  const TallyTable tallies = ranker.tally(pass.reviews, pass.run);
  count_entities(tallies, options.min_reviews, passes.heartbeat(), findings);
  std::vector<RankingPart> parts = ranker.rank(tallies, passes.heartbeat());
  return parts.empty() ? RankingPart() : std::move(parts[0]);
}

/// Tallies by month, added up into periods of which there are not too many for a small line.
std::pair<Period, TallyTable> in_fitting_periods(const TallyTable& months,
                                                 const Heartbeat& heartbeat) {
  std::int32_t first = std::numeric_limits<std::int32_t>::max();
  std::int32_t last = 0;
  for (std::uint32_t row = 0; row < months.ids().size(); ++row) {
    const std::int32_t month = PartKey::parse(months.ids()[row]).period;
    first = std::min(first, month);
    last = std::max(last, month);
  }
  const std::int32_t span = last - first;
  const auto [per, length] = span < 18   ? std::pair(Period::kMonth, 1)
                             : span < 54 ? std::pair(Period::kQuarter, 3)
                                         : std::pair(Period::kYear, 12);
  TallyTable periods(months.categories(),
                     months.width() - kFirstCategory - months.categories().size());
  for (std::uint32_t row = 0; row < months.ids().size(); ++row) {
    heartbeat.beat();
    PartKey part = PartKey::parse(months.ids()[row]);
    part.period /= length;
    periods.add(part.text(), months, row);
  }
  return {per, std::move(periods)};
}

/// Nobody asked for dates, so where they are missing or in doubt the page does without them.
void add_trends(Passes& passes, const Scorer& scorer, RankOptions options, Findings& findings) {
  // The mean of a review or two would leap about, and flatten every other line.
  options.min_reviews = options.by == RankBy::kMean || options.by == RankBy::kRate ? 3 : 0;
  Passes::Pass pass = passes.next(/*quietly=*/true);
  bool is_cancelled = false;  // The caller may do that with an Error too.
  if (pass.run.on_progress) {
    pass.run.on_progress = [&, tell = pass.run.on_progress](const Progress& progress) {
      is_cancelled = true;
      tell(progress);
      is_cancelled = false;
    };
  }
  std::optional<TallyTable> months;
  try {
    months = PartRanker(scorer, options, {.per = Period::kMonth}).tally(pass.reviews, pass.run);
  } catch (const Error& error) {
    if (is_cancelled || error.kind() == Error::Kind::kSystem) throw;
    return;
  }
  const auto [per, tallies] = in_fitting_periods(*months, passes.heartbeat());
  std::vector<Trend> trends;
  trends.reserve(findings.listed.size());
  for (const ListedEntity& entity : findings.listed) {
    trends.push_back({.id = entity.explanation.id});
  }
  add_scores(PartRanker(scorer, options, {.per = per}), tallies, trends, passes.heartbeat());
  for (std::size_t at = 0; at < trends.size(); ++at) {
    if (trends[at].scores.size() > 1) findings.trend_period = per;
    findings.listed[at].trend = std::move(trends[at]);
  }
}

/// A lexicon that ranks well need not tell praise from complaint in a sentence, so English topics
/// are read with the built-in one that does.
void add_topics(Passes& passes, const Scorer& given, Findings& findings) {
  std::vector<std::string> ids;
  ids.reserve(findings.listed.size());
  for (const ListedEntity& entity : findings.listed) ids.push_back(entity.explanation.id);
  if (ids.empty()) return;
  const ReviewSample sample =
      LocalCorpus(passes, given).sample({ids, kTopicSampleBytes, kTopicSampleBytes});
  const bool in_english =
      given.is_word_list() && language_of(sample, given.model()) == &Language::english();
  const Scorer scorer = in_english ? Scorer(default_lexicon()) : given;
  LocalCorpus corpus(passes, scorer);
  std::vector<std::vector<Topic>> topics =
      topics_of_each(corpus, find_topics(sample, scorer, Things::kJudged, {}, passes.heartbeat()),
                     ids, ids.size() <= 200 ? 3 : 2, passes.heartbeat());
  for (std::size_t at = 0; at < ids.size(); ++at) {
    findings.listed[at].topics = std::move(topics[at]);
  }
}

template <class Collector>
std::vector<Explanation> explanations_of(std::vector<Collector>& collectors,
                                         const StringTable& ids) {
  std::vector<Explanation> explanations;
  explanations.reserve(ids.size());
  for (std::uint32_t at = 0; at < ids.size(); ++at) {
    explanations.push_back(collectors[at].explanation(ids[at]));
  }
  return explanations;
}

std::vector<Explanation> explain_by_terms(Passes& passes, const Scorer& scorer,
                                          const StringTable& ids, std::size_t column) {
  std::vector<TermCollector> collectors(ids.size(), TermCollector(scorer.compiled(), column));
  Passes::Pass pass = passes.next();
  scan_entities(pass.reviews, scorer, ids, pass.run, {.matched = [&](const MatchedReview& review) {
                  collectors[review.entity].count(review);
                }});
  for (TermCollector& collector : collectors) {
    collector.keep_strongest(evidence_of_each_side(ids.size()));
  }
  pass = passes.next();
  scan_entities(pass.reviews, scorer, ids, pass.run, {.matched = [&](const MatchedReview& review) {
                  collectors[review.entity].sample(review, 1);
                }});
  return explanations_of(collectors, ids);
}

std::vector<Explanation> explain_by_sentences(Passes& passes, const Scorer& scorer,
                                              const StringTable& ids) {
  std::vector<SentenceCollector> collectors(
      ids.size(), SentenceCollector(evidence_of_each_side(ids.size()), !scorer.things().empty()));
  const Passes::Pass pass = passes.next();
  scan_entities(pass.reviews, scorer, ids, pass.run,
                {.read = [&](std::uint32_t entity, const Batch& batch, const ReadReview& review) {
                  collectors[entity].add(batch, review);
                }});
  return explanations_of(collectors, ids);
}

/// The tally that a ranking by one category sees; with none, by the total.
Tally part_of(const Tally& tally, std::optional<std::size_t> category) {
  return {category ? tally.categories[*category] : tally.total, tally.reviews, 0, tally.words};
}

double average_score(const Findings& findings, std::optional<std::size_t> category, RankBy by) {
  if (findings.entity_count == 0) return 0;
  Tallies all({});
  all.add("all", part_of(findings.overall, category));
  const double score = rank(all, {.by = by}).entities[0].score.to_double();
  return by == RankBy::kTotal ? score / static_cast<double>(findings.entity_count) : score;
}

/// The unlisted entities stand in as one, with no id, since a fair score needs their mean too.
void score_category(std::size_t category, const RankOptions& options, const StringTable& ids,
                    const Heartbeat& heartbeat, Findings& findings) {
  Tallies tallies({});
  Tally unlisted = part_of(findings.overall, category);
  for (const ListedEntity& finding : findings.listed) {
    heartbeat.beat();
    const Tally part = part_of(finding.explanation.tally, category);
    tallies.add(finding.explanation.id, part);
    add_checked(unlisted.total.millionths, -part.total.millionths);
    unlisted.reviews -= part.reviews;
    unlisted.words -= part.words;
  }
  tallies.add("", unlisted);
  for (const RankedEntity& entity :
       rank(tallies, {.by = options.by, .prior = options.prior}).entities) {
    if (entity.id.empty()) continue;
    findings.listed[ids.find(entity.id)].category_scores.push_back(entity.score);
  }
  findings.category_averages.push_back(average_score(findings, category, options.by));
}

}  // namespace

Findings gather_findings(const Reviews& input, const Scorer& scorer, const RankOptions& given,
                         const RunOptions& run) {
  const RankOptions options = options_for(scorer, given);
  const std::size_t column = ranked_column(scorer.categories(), options);
  Findings findings;
  if (column != kTotal) findings.category = column - kFirstCategory;

  if (const Filter* filter = input.source().filter()) findings.selection = filter->in_words();

  RunOptions noting = run;
  noting.on_note = [&](NoteKind kind, const Note& said) {
    if (kind == NoteKind::kWarning || said.code() == NoteCode::kNoView ||
        said.code() == NoteCode::kUncounted) {
      findings.warnings.push_back(said.text());
    }
    note(run, said);
  };
  const std::shared_ptr<const EntityTable> entities = entity_table(input, noting);
  Passes passes(input,
                {.count = scorer.is_reader() ? kPasses - 1 : kPasses,
                 .is_for_reader = scorer.is_reader(),
                 .attributes = {{.is_date = true, .is_required = false},
                                {.is_required = false, .is_name = true}}},
                noting);
  const RankingPart all = rank_all(passes, scorer, options, findings);
  const Ranking& ranking = all.ranking;

  StringTable ids;
  for (const RankedEntity& entity : ranking.entities) ids.insert(entity.id);
  std::vector<Explanation> explanations = scorer.is_reader()
                                              ? explain_by_sentences(passes, scorer, ids)
                                              : explain_by_terms(passes, scorer, ids, column);
  for (const RankedEntity& entity : ranking.entities) {
    const std::size_t place = findings.listed.size();
    Explanation& explanation = explanations[place];
    const std::string_view listed_name = entities ? entities->name_of(entity.id) : "";
    if (explanation.tally != entity.tally) throw Error("the input changed while it was being read");
    findings.listed.push_back(
        {.name = listed_name.empty() ? entity.name : std::string(listed_name),
         .score = entity.score,
         .interval = all.intervals.empty() ? std::nullopt : all.intervals[place],
         .explanation = std::move(explanation)});
  }
  add_trends(passes, scorer, options, findings);
  add_topics(passes, scorer, findings);
  findings.average_score = average_score(findings, findings.category, options.by);
  for (std::size_t category = 0; category < scorer.categories().size(); ++category) {
    score_category(category, options, ids, passes.heartbeat(), findings);
  }
  return findings;
}

}  // namespace plaudit
