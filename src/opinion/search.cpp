#include "opinion/search.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "base/messages.h"
#include "evidence/quotation.h"
#include "opinion/foreign_wishes.h"
#include "opinion/special_wishes.h"
#include "opinion/topics.h"
#include "opinion/wish_scores.h"
#include "opinion/wishes.h"
#include "rank/order.h"
#include "topic/shared_topics.h"

namespace plaudit {
namespace {

/// A narrow sense of a wish, such as "rooftop pool", is used if so many reviews take a side on
/// it.
constexpr std::int64_t kEnoughReviews = 5;

/// Those that are used. `result` gets their texts, and what was past the limits.
std::vector<Wish> usable_wishes(WishList list, const RunOptions& run, SearchResult& result) {
  constexpr std::size_t kLongestShown = 40;
  if (!list.unread.empty()) {
    result.unread = list.unread;
    const bool has_figure = std::ranges::any_of(list.unread, [](const std::string& phrase) {
      return phrase.find_first_of("0123456789") != std::string::npos;
    });
    for (std::string& phrase : list.unread) phrase = shorten(phrase, kLongestShown);
    note(run, NoteCode::kDoubtful,
         fmt::format(R"(found nothing to look for in "{}", so that counts for nothing{})",
                     fmt::join(list.unread, R"(", ")"),
                     has_figure ? fmt::format("; a column of figures can be tested, as in {}",
                                              option("where", "price<100"))
                                : ""));
  }
  for (const Wish& wish : list.wishes) {
    const bool fits = result.wishes.size() < SearchResult::kMostWishes;
    (fits ? result.wishes : result.dropped_wishes).push_back(wish.text);
  }
  list.wishes.resize(result.wishes.size());
  return std::move(list.wishes);
}

void warn_of_limits(const SearchResult& result, const RunOptions& run) {
  if (!result.is_text_cut && result.dropped_wishes.empty()) return;
  note(run, NoteCode::kPastLimit,
       fmt::format("only the first {} wishes, in the first {} bytes, are used",
                   SearchResult::kMostWishes, SearchResult::kMostWishBytes));
}

void add_literal_terms(const Wish::Sense& sense, std::uint32_t topic, TopicTable& table) {
  for (const std::string& term : sense.terms) {
    table.add(term, topic);
    if (sense.is_topic) continue;
    for (const std::string& other : other_spellings(term)) table.add(other, topic);
  }
}

/// For the sense that is this topic, once its terms are in the plan.
void add_aim(const Wish& wish, const Wish::Sense& sense, std::uint32_t topic, TallyPlan& plan) {
  if (sense.is_problem) {
    plan.problems.topics.emplace_back(sense.subject, topic);
    std::ranges::copy(sense.wordings, std::back_inserter(plan.problems.wordings));
  } else if (wish.aim != Wish::Aim::kPraise) {
    plan.unwanted.push_back(topic);
  }
}

/// Each sense of each wish is a topic, numbered in their order.
TallyPlan plan_for(const std::vector<Wish>& wishes, const TopicTable& known) {
  TallyPlan plan{.others = TallyPlan::Others::kEach};
  TopicTable table;
  std::uint32_t topic = 0;
  for (const Wish& wish : wishes) {
    for (std::size_t at = 0; at < wish.senses.size(); ++at, ++topic) {
      // What a narrow sense matches hides the broad one's word, and is a case of it.
      for (const Wish::Sense& sense : std::span(wish.senses).first(at + 1)) {
        add_literal_terms(sense, topic, table);
      }
      add_aim(wish, wish.senses[at], topic, plan);
    }
  }
  // "Room service" says nothing of the room, nor "front desk" of a desk. With all such phrases, a
  // known topic has the same mentions in every search, and so an index can store them.
  for (const TopicTable::Row& row : known.rows()) {
    if (row.term.find(' ') != std::string::npos) table.add_term(row.term);
  }
  plan.terms = table.rows();
  return plan;
}

/// The same with the terms of every language. All the shared rows are there, since a longer term
/// hides a shorter one.
TallyPlan shared_plan_for(const std::vector<Wish>& wishes) {
  const TopicTable& shared = shared_wish_topics();
  TallyPlan plan{.terms = shared.rows(), .others = TallyPlan::Others::kEach};
  std::vector<std::vector<std::uint32_t>> numbers(shared.topic_count());
  TopicTable literal;
  std::uint32_t topic = 0;
  for (const Wish& wish : wishes) {
    for (std::size_t at = 0; at < wish.senses.size(); ++at, ++topic) {
      for (const Wish::Sense& sense : std::span(wish.senses).first(at + 1)) {
        if (sense.is_topic) {
          numbers[shared.topic_named(sense.subject).value()].push_back(topic);
        } else {
          add_literal_terms(sense, topic, literal);
        }
      }
      add_aim(wish, wish.senses[at], topic, plan);
    }
  }
  for (TopicTable::Row& row : plan.terms) {
    for (const std::uint32_t own : std::exchange(row.topics, {})) {
      row.topics.insert(row.topics.end(), numbers[own].begin(), numbers[own].end());
    }
  }
  std::ranges::copy(literal.rows(), std::back_inserter(plan.terms));
  return plan;
}

/// The wishes that are used, and how to count them. `result` gets their texts.
std::pair<std::vector<Wish>, TallyPlan> read_and_plan(std::string_view text, const Scorer& scorer,
                                                      const std::string& topics_path,
                                                      const RunOptions& run, SearchResult& result) {
  result.is_text_cut = text.size() > SearchResult::kMostWishBytes;
  text = text.substr(0, SearchResult::kMostWishBytes);
  if (scorer.is_reader() && topics_path.empty()) {
    const std::vector<Wish> wishes =
        usable_wishes(read_special_wishes(text, true, read_wishes_in_any_language), run, result);
    return {wishes, shared_plan_for(wishes)};
  }
  const Language& language = or_english(scorer.model().language());
  const bool is_built_in = topics_path.empty() && &language == &Language::english();
  const WishTable table =
      is_built_in ? WishTable::built_in() : WishTable(topics_path, run, language);
  const Scorer& adjectives = scorer.is_word_list() ? scorer : english_opinions();
  const std::vector<Wish> wishes = usable_wishes(
      read_special_wishes(
          text, scorer.is_reader(),
          [&](std::string_view some) { return read_wishes(some, table, adjectives); }),
      run, result);
  return {wishes, plan_for(wishes, table.topics)};
}

WishMeaning meaning_of(Wish::Aim aim, const Wish::Sense& sense, const OpinionCounts& all) {
  constexpr std::size_t kStemBytes = 4;
  WishMeaning meaning{aim, sense.subject, {}, all.reviews, all.praise, all.complaints};
  for (const std::string& term : sense.terms) {
    const auto is_form = [&](const std::string& other) {
      return term.substr(0, kStemBytes) == other.substr(0, kStemBytes);
    };
    if (!is_form(sense.subject) && std::ranges::none_of(meaning.words, is_form)) {
      meaning.words.push_back(term);
    }
  }
  return meaning;
}

void note_meaning(std::string_view wish, const WishMeaning& meaning, const RunOptions& run) {
  constexpr std::size_t kMostWordsShown = 5;
  constexpr std::array kAims = {"praise of", "no", "mentions of"};
  if (!meaning.counts()) {
    note(run, NoteCode::kWishUnused,
         fmt::format(R"(no review {} "{}" in those words, so it counts for nothing)",
                     meaning.reviews > 0 ? "gives an opinion of" : "speaks of", wish));
    return;
  }
  std::vector<std::string> shown = meaning.words;
  if (shown.size() > kMostWordsShown) {
    shown.resize(kMostWordsShown);
    shown.emplace_back("...");
  }
  note(run, NoteCode::kWishRead,
       fmt::format(R"("{}" is read as {} {}{}: {} for, {} against)", wish,
                   kAims.at(static_cast<std::size_t>(meaning.aim)), meaning.subject,
                   shown.empty() ? "" : fmt::format(" ({})", fmt::join(shown, ", ")),
                   meaning.reviews_for, meaning.reviews_against));
}

/// A wish, and the topic of plan_for() that it is counted by.
struct CountedWish {
  std::int32_t topic = 0;
  bool is_mirrored = false;  ///< It is tallied as if unwanted, and then its sides are swapped.
  WishMeaning meaning;
  std::optional<WishScale> scale;  ///< Set by score_entities(), if the wish counts.

  OpinionCounts as_meant(const OpinionCounts& said) const {
    return is_mirrored ? OpinionCounts{-said.approval, said.reviews, said.complaints, said.praise}
                       : said;
  }
};

/// Takes the narrowest sense of each wish that enough reviews judge.
std::vector<CountedWish> choose_senses(const std::vector<Wish>& wishes,
                                       const OpinionTallies& tallies) {
  std::vector<OpinionCounts> by_topic;
  for (const Wish& wish : wishes) by_topic.resize(by_topic.size() + wish.senses.size());
  for (const OpinionTallies::Row& row : tallies.rows) {
    if (row.topic >= 0) by_topic[row.topic] += row.counts;
  }
  std::vector<CountedWish> counted;
  for (std::size_t first = 0; const Wish& wish : wishes) {
    std::size_t at = 0;
    while (at + 1 < wish.senses.size() && by_topic[first + at].opinions() < kEnoughReviews) ++at;
    CountedWish& own = counted.emplace_back();
    own.topic = static_cast<std::int32_t>(first + at);
    own.is_mirrored = wish.aim == Wish::Aim::kPresence;
    own.meaning = meaning_of(wish.aim, wish.senses[at], own.as_meant(by_topic[first + at]));
    first += wish.senses.size();
  }
  return counted;
}

/// The tallies by topic, with the entities in the order of their ids. Sums of floating-point
/// numbers depend on their order, and that of the tallies depends on the threads.
class SortedTallies {
 public:
  SortedTallies(const OpinionTallies& tallies, const Heartbeat& heartbeat)
      : tallies_(tallies), places_(tallies.ids.size()) {
    for (std::uint32_t entity = 0; entity < places_.size(); ++entity) {
      entities_.emplace_back(tallies.ids[entity], entity);
    }
    std::ranges::sort(entities_, heartbeat.beating(), &Entity::first);
    for (std::uint32_t place = 0; place < size(); ++place) places_[entities_[place].second] = place;
    for (std::uint32_t row = 0; row < tallies.rows.size(); ++row) {
      heartbeat.beat();
      rows_by_topic_[tallies.rows[row].topic].push_back(row);
    }
  }

  std::size_t size() const { return entities_.size(); }
  std::string_view id(std::size_t place) const { return entities_[place].first; }

  /// Gives `counts` an item for each entity.
  void get(const CountedWish& wish, std::vector<OpinionCounts>& counts) {
    counts.assign(size(), {});
    for (const std::uint32_t at : rows_by_topic_[wish.topic]) {
      const OpinionTallies::Row& row = tallies_.rows[at];
      counts[places_[row.entity]] = wish.as_meant(row.counts);
    }
  }

 private:
  using Entity = std::pair<std::string_view, std::uint32_t>;

  const OpinionTallies& tallies_;
  std::vector<Entity> entities_;
  std::vector<std::uint32_t> places_;
  std::unordered_map<std::int32_t, std::vector<std::uint32_t>> rows_by_topic_;
};

/// A geometric mean of the wishes' scores, so that failing one costs more than excelling in another
/// gains. Only one wish at a time takes room for every entity.
std::vector<double> score_entities(SortedTallies& tallies, const Standings& standings,
                                   std::vector<CountedWish>& wishes, const Heartbeat& heartbeat) {
  constexpr double kFloor = 0.05;  // Keeps an order among those that fail the same wish.
  std::vector<double> scores(tallies.size());
  std::vector<OpinionCounts> said;
  double count = 0;
  for (CountedWish& wish : wishes) {
    if (!wish.meaning.counts()) continue;
    ++count;
    tallies.get(wish, said);
    const WishScale& scale = wish.scale.emplace(standings, said, wish.meaning);
    for (std::size_t entity = 0; entity < scores.size(); ++entity) {
      heartbeat.beat();
      scores[entity] += std::log(scale.score(entity, said[entity]) + kFloor);
    }
  }
  for (std::size_t entity = 0; entity < scores.size(); ++entity) {
    scores[entity] = count > 0 ? std::max(0.0, std::exp(scores[entity] / count) - kFloor)
                               : standings.overall_score(entity);
  }
  return scores;
}

/// Four decimals, since the last digits of a logarithm differ between machines.
Points out_of_100(double share) { return {std::llround(share * 1e6) * 100}; }

std::vector<FoundEntity> best_entities(const OpinionTallies& tallies,
                                       std::vector<CountedWish> wishes, bool is_reader,
                                       const SearchOptions& options, const Heartbeat& heartbeat) {
  SortedTallies sorted(tallies, heartbeat);
  std::vector<OpinionCounts> wholes;
  sorted.get({OpinionKey::kWholeReviews}, wholes);
  std::vector<std::int64_t> cells(wholes.size() * kFirstCategory);
  for (std::size_t entity = 0; entity < wholes.size(); ++entity) {
    cells[entity * kFirstCategory + kReviews] = wholes[entity].reviews;
  }
  const Standings standings(std::move(wholes), is_reader);
  const std::vector<double> scores = score_entities(sorted, standings, wishes, heartbeat);
  for (std::size_t entity = 0; entity < scores.size(); ++entity) {
    cells[entity * kFirstCategory + kTotal] = out_of_100(scores[entity]).millionths;
  }
  const TallyView view{{}, cells, [&](std::uint32_t entity) { return sorted.id(entity); }};
  const LeanPart best =
      lean_rank(view, {.top = options.top, .min_reviews = options.min_reviews}, heartbeat);

  std::vector<FoundEntity> entities;
  for (const RankedEntity& ranked : best.ranking.entities) {
    const std::string& id = ranked.id;
    const std::uint32_t entity = best.numbers[entities.size()];
    FoundEntity& found = entities.emplace_back(FoundEntity{id, ranked.score, ranked.tally.reviews});
    found.wishes.reserve(wishes.size());
    for (const CountedWish& wish : wishes) {
      heartbeat.beat();
      const OpinionCounts said = wish.as_meant(tallies.at({wish.topic, id}));
      found.wishes.push_back({.reviews_for = said.praise, .reviews_against = said.complaints});
      if (wish.scale) found.wishes.back().score = out_of_100(wish.scale->score(entity, said));
    }
  }
  return entities;
}

void add_quotations(Corpus& corpus, TallyPlan plan, const std::vector<CountedWish>& wishes,
                    const Heartbeat& heartbeat, std::vector<FoundEntity>& entities) {
  const auto for_each_judged = [&](const auto& visit) {
    for (FoundEntity& entity : entities) {
      for (std::size_t at = 0; at < wishes.size(); ++at) {
        heartbeat.beat();
        WishEvidence& found = entity.wishes[at];
        if (found.reviews_for + found.reviews_against == 0) continue;
        const bool is_praise =
            (found.reviews_for >= found.reviews_against) != wishes[at].is_mirrored;
        visit(found, OpinionKey{wishes[at].topic, entity.id},
              is_praise ? Side::kPraise : Side::kComplaint);
      }
    }
  };
  plan.others = TallyPlan::Others::kSkipped;
  plan.quotes = TallyPlan::Quotes::kWanted;
  for (const FoundEntity& entity : entities) plan.ids.push_back(entity.id);
  const auto opposite = [](Side side) {
    return side == Side::kPraise ? Side::kComplaint : Side::kPraise;
  };
  for_each_judged([&](const WishEvidence& found, const OpinionKey& key, Side side) {
    plan.wanted_quotes.push_back(quote_key(key, side));
    if (found.reviews_for > 0 && found.reviews_against > 0) {
      plan.wanted_quotes.push_back(quote_key(key, opposite(side)));
    }
  });
  const OpinionTallies quoted = corpus.tally(plan);
  for_each_judged([&](WishEvidence& found, const OpinionKey& key, Side side) {
    found.quotation = quoted.quotation(key, side);
    // A few reviews against many are often misread ones.
    if (quoted.has_clear_quotation(key, opposite(side))) {
      found.other_quotation = quoted.quotation(key, opposite(side));
    }
  });
}

}  // namespace

SearchResult search(Corpus& corpus, const Scorer& scorer, std::string_view text,
                    const SearchOptions& options, const RunOptions& run) {
  const Heartbeat heartbeat = corpus.heartbeat(run);
  SearchResult result;
  const auto [wishes, plan] = read_and_plan(text, scorer, options.topics_path, run, result);
  warn_of_limits(result, run);
  OpinionTallies tallies = corpus.tally(plan);
  tallies.coverage.warn(scorer, run);

  const std::vector<CountedWish> counted = choose_senses(wishes, tallies);
  for (std::size_t at = 0; at < wishes.size(); ++at) {
    note_meaning(wishes[at].text, result.meanings.emplace_back(counted[at].meaning), run);
  }
  if (!tallies.rows.empty() && std::ranges::none_of(result.meanings, &WishMeaning::counts)) {
    note(run, NoteCode::kDoubtful,
         "there is no wish to go by, so the order is that of overall opinion");
  }
  result.entities =
      best_entities(std::exchange(tallies, {}), counted, scorer.is_reader(), options, heartbeat);
  if (options.quotations && !wishes.empty() && !result.entities.empty()) {
    add_quotations(corpus, plan, counted, heartbeat, result.entities);
  }
  return result;
}

Subject subject_of_wish(Corpus& corpus, const Scorer& scorer, std::string_view text,
                        std::size_t place, const std::string& topics_path, const RunOptions& run) {
  SearchResult result;
  const auto [wishes, plan] = read_and_plan(text, scorer, topics_path, run, result);
  warn_of_limits(result, run);
  if (place >= wishes.size()) {
    throw option_error(fmt::format("there is no wish {} in \"{}\"", place + 1, text));
  }
  const CountedWish wish = choose_senses(wishes, corpus.tally(plan))[place];
  return {plan.terms, plan.unwanted, static_cast<std::uint32_t>(wish.topic), wish.is_mirrored,
          plan.problems};
}

SearchResult search(const Reviews& reviews, const Scorer& scorer, std::string_view wishes,
                    const SearchOptions& options, const RunOptions& run) {
  Passes passes(reviews,
                {.count = options.quotations ? 2U : 1U, .is_for_reader = scorer.is_reader()}, run);
  LocalCorpus corpus(passes, scorer);
  return search(corpus, scorer, wishes, options, run);
}

}  // namespace plaudit
