#include "opinion/topics.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/made_once.h"
#include "base/messages.h"
#include "base/split.h"
#include "evidence/near_ids.h"
#include "input/rows.h"
#include "lexicon/built_in.h"
#include "lexicon/lexicon_file.h"
#include "opinion/things.h"
#include "select/cell_value.h"

namespace plaudit {
namespace {

constexpr std::size_t kMostWordsListed = 12;

struct Candidate {
  std::int32_t number;
  Topic topic;
  double distinction = 0;
};

bool comes_first(const Candidate& a, const Candidate& b) {
  return std::tie(a.topic.side, b.distinction, b.topic.reviews, a.topic.name) <
         std::tie(b.topic.side, a.distinction, a.topic.reviews, b.topic.name);
}

/// How much so many reviews set an entity apart, if the others lead one to expect `expected`. It
/// grows with both their number and their ratio, and is 0 unless chance is a poor explanation.
double distinction(double reviews, double expected) {
  constexpr double kLeastLikelihoodRatio = 2;  // As a logarithm.
  const double weight = reviews * std::log(reviews / expected);
  return reviews > std::max(expected, 2.0) && weight - (reviews - expected) > kLeastLikelihoodRatio
             ? weight
             : 0;
}

/// That the reviews of dresses speak of a dress sets nothing apart.
bool is_own_name(std::string_view topic, std::string_view id) {
  std::vector<std::string> own;
  for (const Word& word : split_words(id)) {
    std::ranges::move(Language::english().with_plurals(word.folded), std::back_inserter(own));
  }
  return std::ranges::all_of(
      split(topic, ' '), [&](std::string_view word) { return std::ranges::count(own, word) > 0; });
}

class TopicPicker {
 public:
  TopicPicker(const OpinionTallies& tallies, const TopicTable& table)
      : tallies_(tallies),
        table_(table),
        all_(table.topic_count()),
        rows_by_entity_(tallies.ids.size()) {
    for (const OpinionTallies::Row& row : tallies.rows) {
      if (row.topic == OpinionKey::kWholeReviews) all_reviews_ += row.counts.reviews;
      if (row.topic < 0) continue;
      all_[row.topic] += row.counts;
      all_topics_ += row.counts;
      rows_by_entity_[row.entity].push_back(&row);
    }
  }

  /// More than `top` of each side, for quoted() to choose from. An empty id stands for the pool,
  /// when that holds all the reviews.
  std::vector<Candidate> pick(std::string_view id, std::size_t top) const {
    std::vector<Candidate> picked;
    for (const Side side : {Side::kPraise, Side::kComplaint}) {
      std::vector<Candidate> found = candidates(id, side);
      std::ranges::sort(found, comes_first);
      found.resize(std::min(found.size(), 2 * std::min(top, found.size()) + 4));
      picked.insert(picked.end(), found.begin(), found.end());
    }
    return picked;
  }

 private:
  /// A thing that only this entity has is both praised and blamed more than elsewhere. It sets the
  /// entity apart on the side that it takes more often than things in general do.
  bool leans_to(Side side, const OpinionCounts& counts) const {
    constexpr double kLeastLean = 0.35;
    const auto share = [&](const OpinionCounts& some) {
      return static_cast<double>(some.on(side)) / static_cast<double>(some.opinions());
    };
    return share(counts) >= std::clamp(share(all_topics_), kLeastLean, 0.5);
  }

  std::vector<Candidate> candidates(std::string_view id, Side side) const {
    std::vector<Candidate> found;
    const std::uint32_t entity = tallies_.ids.find(id);
    if (entity == StringTable::kAbsent) return found;
    const auto own = static_cast<double>(tallies_.at({.id = id}).reviews);
    const double others = static_cast<double>(all_reviews_) - own;
    for (const OpinionTallies::Row* row : rows_by_entity_[entity]) {
      const std::int32_t number = row->topic;
      const std::int64_t reviews = row->counts.on(side);
      if (reviews == 0) continue;
      Candidate candidate{number,
                          {side,
                           std::string(table_.name(number)),
                           {},
                           reviews,
                           static_cast<double>(reviews) / own}};
      if (others > 0) {
        const auto theirs = static_cast<double>(all_[number].on(side) - reviews);
        candidate.topic.others_share = theirs / others;
        if (leans_to(side, row->counts) && !is_own_name(candidate.topic.name, id)) {
          candidate.distinction =
              distinction(static_cast<double>(reviews), own * (theirs + 1) / (others + 1));
        }
      }
      found.push_back(std::move(candidate));
    }
    return found;
  }

  const OpinionTallies& tallies_;
  const TopicTable& table_;
  std::vector<OpinionCounts> all_;  // By topic.
  OpinionCounts all_topics_;
  std::int64_t all_reviews_ = 0;
  std::vector<std::vector<const OpinionTallies::Row*>> rows_by_entity_;
};

/// The `top` of each side, with their quotations. If a few reviews seem to judge a thing and not
/// one does so clearly, it was most likely just near an opinion, and gives way.
std::vector<Candidate> quoted(std::vector<Candidate> candidates, std::string_view id,
                              const OpinionTallies& quotes, std::size_t top) {
  constexpr std::int64_t kFewReviews = 20;
  std::ranges::stable_sort(candidates, {}, [&](const Candidate& one) {
    const Topic& topic = one.topic;
    return std::pair(topic.side, topic.reviews < kFewReviews &&
                                     !quotes.has_clear_quotation({one.number, id}, topic.side));
  });
  std::array<std::size_t, 2> counts{};
  std::vector<Candidate> kept;
  for (Candidate& one : candidates) {
    if (counts.at(static_cast<std::size_t>(one.topic.side))++ >= top) continue;
    one.topic.quotation = quotes.quotation({one.number, id}, one.topic.side).value_or(Quotation());
    kept.push_back(std::move(one));
  }
  // Those that stay keep their order.
  std::ranges::stable_sort(kept, comes_first);
  return kept;
}

/// By topic.
std::vector<std::vector<std::string>> words_in_use(const OpinionTallies& tallies,
                                                   const TopicTable& table) {
  std::vector<std::pair<std::int64_t, const TopicTable::Row*>> used;
  for (std::uint32_t term = 0; term < table.rows().size(); ++term) {
    const std::int64_t uses = tallies.at({OpinionKey::of_term(term)}).reviews;
    if (uses > 0) used.emplace_back(uses, &table.rows()[term]);
  }
  std::ranges::stable_sort(used, std::greater(), [](const auto& term) { return term.first; });
  std::vector<std::vector<std::string>> words(table.topic_count());
  for (const auto& [uses, row] : used) {
    for (const std::uint32_t topic : row->topics) {
      if (words[topic].size() < kMostWordsListed &&
          std::ranges::count(words[topic], row->term) == 0) {
        words[topic].push_back(row->term);
      }
    }
  }
  return words;
}

/// Calls `visit(tallies, period, group)` in order, with what a plan with no parts would give for
/// each.
template <class Visit>
void for_each_part(const OpinionTallies& tallies, const PartPlan& plan, Visit visit) {
  Groups::Counts counts;
  for (const OpinionTallies::Row& row : tallies.rows) {
    if (row.topic == OpinionKey::kWholeReviews) {
      counts[PartKey::parse(tallies.key_of(row).id).group] += row.counts.reviews;
    }
  }
  const Groups groups(plan.group_column, counts);
  std::map<std::pair<std::int32_t, std::size_t>, OpinionTallies> parts;
  for (const OpinionTallies::Row& row : tallies.rows) {
    if (row.topic < OpinionKey::kWholeReviews) continue;
    const OpinionKey key = tallies.key_of(row);
    const PartKey part = PartKey::parse(key.id);
    OpinionTallies& own = parts[{part.period, groups.place_of(part.group)}];
    own.add({key.topic, part.id}, row.counts);
    for (const Side side : {Side::kPraise, Side::kComplaint}) {
      const auto quote = tallies.quotes.find(quote_key(key, side));
      if (quote != tallies.quotes.end()) {
        own.offer(quote_key({key.topic, part.id}, side), quote->second);
      }
    }
  }
  for (const auto& [place, own] : parts) {
    visit(own, plan.name_of(place.first), groups.name(place.second));
  }
}

}  // namespace

Lexicon default_lexicon() { return Lexicon().add_built_in("opinions"); }

const Scorer& english_opinions() {
  struct Compiled {
    Scorer scorer{default_lexicon()};
  };
  return made_once<Compiled>().scorer;
}

TopicTable table_of_topics(Corpus& corpus, const Scorer& scorer, const TopicOptions& options,
                           const RunOptions& run) {
  const std::string id = clean_id(options.entity);
  const std::vector ids(id.empty() ? 0 : 1, id);
  std::optional<TopicTable> own = own_topic_table(options.topics_path, run);
  const ReviewSample sample = corpus.sample({ids, kTopicSampleBytes, kTopicSampleBytes});
  if (!id.empty() && sample.chosen.by_hash.empty()) {
    throw unknown_id_error(id, sample.advice);
  }
  return find_topics(sample, scorer, Things::kJudged, std::move(own), corpus.heartbeat(run));
}

std::vector<Topic> topics(Corpus& corpus, const Scorer& scorer, const TopicOptions& options,
                          const RunOptions& run) {
  const std::string id = clean_id(options.entity);
  const std::vector ids(id.empty() ? 0 : 1, id);
  const TopicTable table = table_of_topics(corpus, scorer, options, run);
  const PartPlan parts{options.per, options.group_column};
  const OpinionTallies tallies = corpus.tally(
      {.terms = table.rows(), .ids = ids, .quotes = TallyPlan::Quotes::kAll, .parts = parts});
  tallies.coverage.warn(scorer, run);

  const std::vector<std::vector<std::string>> words = words_in_use(tallies, table);
  std::vector<Topic> found;
  const auto list = [&](const OpinionTallies& own, const std::string& period,
                        std::string_view group) {
    for (Candidate& candidate :
         quoted(TopicPicker(own, table).pick(id, options.top), id, own, options.top)) {
      Topic& topic = found.emplace_back(std::move(candidate.topic));
      topic.words = words[candidate.number];
      topic.period = period;
      topic.group = group;
    }
  };
  if (parts.has_parts()) {
    for_each_part(tallies, parts, list);
  } else {
    list(tallies, "", "");
  }
  return found;
}

std::vector<Topic> topics(const Reviews& reviews, const Scorer& scorer, const TopicOptions& options,
                          const RunOptions& run) {
  Passes passes(reviews,
                {.count = 2,
                 .needs_id = !options.entity.empty(),
                 .is_for_reader = scorer.is_reader(),
                 .needs_dates = options.per.has_value(),
                 .attributes = std::vector<Attribute>(options.group_column.empty() ? 0 : 1,
                                                      {options.group_column})},
                run);
  LocalCorpus corpus(passes, scorer);
  return topics(corpus, scorer, options, run);
}

std::vector<std::vector<Topic>> topics_of_each(Corpus& corpus, const TopicTable& table,
                                               const std::vector<std::string>& ids, std::size_t top,
                                               const Heartbeat& heartbeat) {
  TallyPlan plan{.terms = table.rows(), .ids = ids};
  std::vector<std::vector<Candidate>> picked;
  {
    const OpinionTallies tallies = corpus.tally(plan);
    const TopicPicker picker(tallies, table);
    for (const std::string& id : ids) {
      for (const Candidate& candidate : picked.emplace_back(picker.pick(id, top))) {
        heartbeat.beat();
        plan.wanted_quotes.push_back(quote_key({candidate.number, id}, candidate.topic.side));
      }
    }
  }
  // Quoting while counting would hold a sentence for every topic of every entity.
  plan.others = TallyPlan::Others::kSkipped;
  plan.quotes = TallyPlan::Quotes::kWanted;
  const OpinionTallies quotes = corpus.tally(plan);
  std::vector<std::vector<Topic>> found(ids.size());
  for (std::size_t entity = 0; entity < ids.size(); ++entity) {
    for (Candidate& candidate : quoted(std::move(picked[entity]), ids[entity], quotes, top)) {
      found[entity].push_back(std::move(candidate.topic));
    }
  }
  return found;
}

}  // namespace plaudit
