// The shortcuts of search and topics. A search adds up the stances that the segments store. Topics
// are discovered anew for each entity, so they cannot be stored; instead, an open index remembers
// what all the reviews said by the last table. Either way, the reviews that TableDifference casts
// doubt on are read as text, by the one scan. Tested in tests/index/query_test.cpp.
#include "index/opinion_query.h"

#include <xxhash.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>

#include "base/made_once.h"
#include "base/messages.h"
#include "index/memory.h"
#include "index/source.h"
#include "index/stored_topics.h"
#include "index/table_difference.h"
#include "index/tasks.h"
#include "select/filter.h"

namespace plaudit::index {
namespace {

/// The reviews that a question is about.
class Chosen {
 public:
  Chosen(const Reviews& reviews, const IndexReader& index, const RunOptions& run)
      : index_(index), quiet_{.threads = run.threads, .on_progress = run.on_progress} {
    if (has_selection(reviews)) rows_ = selected_rows(reviews, index, run);
  }

  /// For later scans, since the selection has given its notes.
  const RunOptions& quiet() const { return quiet_; }
  std::uint64_t key() const { return XXH3_64bits(rows_.data(), rows_.size()); }

  /// Each review's entity, or entity_count() if it is dead or not selected.
  std::vector<std::uint32_t> entities_in(const Segment& segment) const {
    std::vector<std::uint32_t> entities;
    entities.reserve(segment.info().reviews);
    PageReader reader;
    for (const Page& page : segment.pages()) {
      reader.open(segment, page, PageReader::Heads::kRowsAndEntities);
      entities.insert(entities.end(), reader.heads().entities.begin(),
                      reader.heads().entities.end());
      for (std::uint32_t place = 0; !rows_.empty() && place < page.size; ++place) {
        if (rows_[reader.row(place)] == 0) entities[page.first_review + place] = nobody();
      }
    }
    for (const std::int32_t review : segment.info().dead) entities[review] = nobody();
    return entities;
  }
  std::uint32_t nobody() const { return index_.entity_count(); }

 private:
  const IndexReader& index_;
  RunOptions quiet_;
  RowSet rows_;  // Empty for all.
};

/// The tallies that all the threads add to.
struct SharedTallies {
  std::mutex mutex;
  OpinionTallies tallies;
  std::vector<std::uint32_t>
      numbers;  ///< Of each of the index's entities in `tallies`, or kAbsent.
};

/// Adds up stored lists by entity, for one thread.
class StanceCounter {
 public:
  StanceCounter(const IndexReader& index, SharedTallies& shared) : index_(index), shared_(shared) {}

  /// `entities` are as from Chosen::entities_in().
  void add(const Segment& segment, std::string_view list, std::int32_t topic,
           std::span<const std::uint32_t> entities) {
    DictionaryCursor cursor(segment.lists());
    if (!cursor.find(list)) return;
    const Postings stances = decoder_.decode(cursor.postings(), entities.size());
    const std::uint32_t nobody = index_.entity_count();
    places_.resize(nobody);
    for (std::size_t at = 0; at < stances.owners.size(); ++at) {
      const std::uint32_t entity = entities[stances.owners[at]];
      if (entity == nobody) continue;
      const StoredStance stance = StoredStance::of_count(stances.counts[at]);
      if (places_[entity] == 0) {
        sums_.emplace_back(entity, OpinionCounts());
        places_[entity] = sums_.size();
      }
      sums_[places_[entity] - 1].second += OpinionCounts::of_one(stance.approval);
    }

    const std::lock_guard lock(shared_.mutex);
    OpinionTallies& tallies = shared_.tallies;
    for (const auto& [entity, counts] : sums_) {
      std::uint32_t& number = shared_.numbers[entity];
      if (number == StringTable::kAbsent) {
        number = tallies.ids.insert(index_.manifest().entities[entity].id);
      }
      const std::uint32_t row = tallies.row_of(number, topic);
      tallies.rows[row].counts += counts;
      places_[entity] = 0;
    }
    sums_.clear();
  }

 private:
  const IndexReader& index_;
  SharedTallies& shared_;
  PostingsDecoder decoder_;
  std::vector<std::pair<std::uint32_t, OpinionCounts>> sums_;  // Of the entities in the list.
  std::vector<std::uint32_t> places_;  // By entity: its place in `sums_`, from 1; or 0.
};

bool is_empty(const ReviewLists& lists) {
  return std::ranges::all_of(lists, [](const auto& reviews) { return reviews.empty(); });
}

/// `terms`, and after their topics those of `old` that have only lone words which `terms` lack.
/// Those change no other count, and the next entity's table may well have them again.
std::vector<TopicTable::Row> with_dropped_words(std::vector<TopicTable::Row> terms,
                                                const std::vector<TopicTable::Row>& old) {
  constexpr std::size_t kMostDropped = 4096;
  if (old.size() > terms.size() + std::min(terms.size(), kMostDropped) ||
      has_languages(old) != has_languages(terms)) {
    return terms;
  }
  StringTable known;
  Rivals rivals;
  for (const TopicTable::Row& row : terms) {
    known.insert(row.term);
    rivals.add(row);
  }
  std::map<std::uint32_t, std::uint32_t> numbers;
  const std::uint32_t first = topic_count_of(terms);
  for (const TopicTable::Row& row : old) {
    if (row.topics.size() != 1 || known.find(row.term) != StringTable::kAbsent ||
        rivals.may_hide_any(row)) {
      continue;
    }
    const std::uint32_t topic =
        numbers.try_emplace(row.topics[0], first + numbers.size()).first->second;
    terms.emplace_back(row).topics = {topic};
  }
  return terms;
}

/// What all the chosen reviews say by this table, and perhaps of further topics, in the pool's
/// rows.
OpinionTallies tally_pool(const IndexReader& index, const Reviews& reviews, const Scorer& scorer,
                          std::vector<TopicTable::Row> terms, const Chosen& chosen) {
  Recent<PooledOpinions>& memory = index.memory().opinions;
  const std::uint64_t key = chosen.key() + std::hash<std::string>()(scorer.model().name());
  const std::shared_ptr<const PooledOpinions> old = memory.find(key);
  if (old) terms = with_dropped_words(std::move(terms), old->terms);
  const std::optional<TableDifference> difference =
      old ? TableDifference::of({old->terms}, {terms}) : std::nullopt;
  ReviewLists to_read(index.segments().size());
  std::atomic<std::int64_t> count = 0;
  if (difference) {
    Tasks(chosen.quiet(), wanted_threads(chosen.quiet()), 0)
        .run(to_read.size(), [&](unsigned /*thread*/, std::size_t at) {
          const std::vector<std::uint32_t> entities = chosen.entities_in(*index.segments()[at]);
          to_read[at] = difference->doubtful_reviews(*index.segments()[at]);
          std::erase_if(to_read[at],
                        [&](std::int32_t review) { return entities[review] == chosen.nobody(); });
          count += std::ssize(to_read[at]);
        });
  }
  // Those are read twice, so from a half on it is quicker to read all of them once.
  if (!difference || 2 * count > old->tallies.at({}).reviews) {
    return memory.keep(key, {terms, scan_opinions(reviews, scorer, {terms}, chosen.quiet())})
        ->tallies;
  }

  const Reviews doubtful = listed_reviews(index, to_read);
  const OpinionTallies before = scan_opinions(doubtful, scorer, {old->terms}, chosen.quiet());
  OpinionTallies tallies = scan_opinions(doubtful, scorer, {terms}, chosen.quiet());
  const auto add_the_rest = [&](std::int32_t topic, std::int32_t stand_in) {
    tallies.add({topic}, old->tallies.at({stand_in}) - before.at({stand_in}));
  };
  add_the_rest(OpinionKey::kWholeReviews, OpinionKey::kWholeReviews);
  for (std::int32_t topic = 0; const auto& stand_in : difference->stand_ins()) {
    if (stand_in) add_the_rest(topic, static_cast<std::int32_t>(*stand_in));
    ++topic;
  }
  tallies.coverage = old->tallies.coverage;
  return memory.keep(key, {std::move(terms), std::move(tallies)})->tallies;
}

}  // namespace

std::optional<OpinionTallies> tally_stored_stances(const IndexReader& index, const Reviews& reviews,
                                                   const Scorer& scorer, const TallyPlan& plan,
                                                   const RunOptions& run) {
  const auto is_stored = [](const auto& segment) { return is_up_to_date(*segment); };
  if (!scorer.is_reader() || std::ranges::none_of(index.segments(), is_stored)) return std::nullopt;
  std::optional<TableDifference> difference = TableDifference();
  if (!plan.terms.empty()) {
    const StoredTopics& stored = made_once<StoredTopics>();
    difference = TableDifference::of({stored.rows, stored.unwanted}, {plan.terms, plan.unwanted});
  }
  if (!difference) return std::nullopt;
  if (!plan.problems.wordings.empty()) {
    difference->doubt(ProblemRules(plan.problems.wordings).added().needed_words());
  }

  if (const std::string advice = index.require_findings(); !advice.empty()) {
    note(run, NoteCode::kIndexUpkeep, advice);
  }
  const Chosen chosen(reviews, index, run);
  std::vector<std::pair<std::string, std::int32_t>> lists;
  lists.emplace_back(kWholesList, OpinionKey::kWholeReviews);
  for (std::int32_t topic = 0; const auto& stand_in : difference->stand_ins()) {
    if (stand_in) lists.emplace_back(topic_list(*stand_in), topic);
    ++topic;
  }
  for (const auto& [name, topic] : plan.problems.topics) {
    if (const auto problem = ProblemRules::built_in().number_of(name)) {
      lists.emplace_back(topic_list(StoredTopics::topic_of_problem(*problem)), topic);
    }
  }
  SharedTallies shared{.numbers = std::vector(index.entity_count(), StringTable::kAbsent)};
  ReviewLists to_read(index.segments().size());
  const Heartbeat heartbeat(chosen.quiet());
  Tasks tasks(heartbeat.run(), wanted_threads(run), index.segment_bytes());
  std::vector counters(tasks.threads(), StanceCounter(index, shared));
  // A task is one list of one segment, so that a search can be cancelled soon. Only a few segments
  // at a time hold the entity of each review.
  constexpr std::size_t kSegmentsAtOnce = 16;
  for (std::size_t first = 0; first < to_read.size(); first += kSegmentsAtOnce) {
    std::vector<std::vector<std::uint32_t>> entities(
        std::min(kSegmentsAtOnce, to_read.size() - first));
    tasks.run(entities.size(), [&](unsigned thread, std::size_t at) {
      const Segment& segment = *index.segments()[first + at];
      entities[at] = chosen.entities_in(segment);
      std::vector<std::int32_t>& doubtful = to_read[first + at];
      if (is_stored(&segment)) {
        doubtful = difference->doubtful_reviews(segment);
      } else {
        doubtful.resize(entities[at].size());
        std::iota(doubtful.begin(), doubtful.end(), 0);
      }
      std::erase_if(doubtful, [&](std::int32_t review) {
        return std::exchange(entities[at][review], chosen.nobody()) == chosen.nobody();
      });
      tasks.advance(thread, 0);
    });
    tasks.run(entities.size() * lists.size(), [&](unsigned thread, std::size_t task) {
      const std::size_t at = task / lists.size();
      const Segment& segment = *index.segments()[first + at];
      const auto& [list, topic] = lists[task % lists.size()];
      counters[thread].add(segment, list, topic, entities[at]);
      tasks.advance(thread, topic == OpinionKey::kWholeReviews ? segment.file().size() : 0);
    });
  }
  if (!is_empty(to_read)) {
    const Reviews doubtful = listed_reviews(index, to_read);
    shared.tallies.merge(scan_opinions(doubtful, scorer, plan, heartbeat.run()), heartbeat);
  }
  return std::move(shared.tallies);
}

OpinionTallies tally_against_pool(const IndexReader& index, const Reviews& reviews,
                                  const Scorer& scorer, TallyPlan plan, const RunOptions& run) {
  const Chosen chosen(reviews, index, run);
  OpinionTallies all = tally_pool(index, reviews, scorer, plan.terms, chosen);
  plan.others = TallyPlan::Others::kSkipped;
  OpinionTallies tallies = scan_opinions(reviews, scorer, plan, chosen.quiet());
  for (const OpinionTallies::Row& row : tallies.rows) {
    if (row.topic >= OpinionKey::kWholeReviews) all.add({row.topic}, OpinionCounts() - row.counts);
  }
  const auto count = static_cast<std::int32_t>(topic_count_of(plan.terms));
  for (std::int32_t topic = OpinionKey::kWholeReviews; topic < count; ++topic) {
    tallies.add({topic}, all.at({topic}));
  }
  tallies.coverage = all.coverage;
  return tallies;
}

// The others' sample is that of all the reviews, less the chosen ones. It is drawn larger than is
// needed, so that it is still full without them.
ReviewSample sample_against_pool(const IndexReader& index, const Reviews& reviews,
                                 const SamplePlan& plan, const RunOptions& run) {
  constexpr std::uint64_t kWhole = std::numeric_limits<std::uint64_t>::max();
  const Chosen chosen(reviews, index, run);
  ReviewSample sample;
  if (!plan.ids.empty()) {
    sample = scan_sample(
        reviews, {.ids = plan.ids, .chosen_bytes = plan.chosen_bytes, .counting = plan.counting},
        chosen.quiet());
  }
  if (!sample.advice.empty()) return sample;

  const std::uint64_t key = chosen.key() + plan.others_bytes + static_cast<unsigned>(plan.counting);
  std::shared_ptr<const TextSample> all = index.memory().samples.find(key);
  if (!all) {
    const SamplePlan larger{.others_bytes = 2 * plan.others_bytes, .counting = plan.counting};
    all = index.memory().samples.keep(key, scan_sample(reviews, larger, chosen.quiet()).others);
  }
  sample.others = {plan.others_bytes};
  for (const auto& [hash, text] : all->by_hash) {
    if (hash >= sample.chosen.ceiling) break;
    const auto own = sample.chosen.by_hash.find(hash);
    const std::uint64_t copies =
        text.copies - (own != sample.chosen.by_hash.end() ? own->second.copies : 0);
    if (copies > 0) sample.others.offer(hash, text.text, copies);
  }
  const bool is_exact = sample.others.ceiling != kWhole ||
                        (all->ceiling == kWhole && sample.chosen.ceiling == kWhole);
  return is_exact ? sample : scan_sample(reviews, plan, chosen.quiet());
}

}  // namespace plaudit::index
