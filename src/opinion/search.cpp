#include "opinion/search.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/messages.h"
#include "opinion/wish_scores.h"
#include "opinion/wishes.h"
#include "rank/order.h"

namespace plaudit {
namespace {

/// A narrow reading of a wish, such as "rooftop pool", is used if so many reviews take a side on
/// it.
constexpr std::int64_t kEnoughReviews = 5;

WishTable wish_table(const std::string& path, const RunOptions& run) {
  return path.empty() ? WishTable::built_in() : WishTable(path, run);
}

/// Those that are used. `result` gets their texts, and what was past the limits.
std::vector<Wish> wishes_within_limits(std::string_view text, const WishTable& table,
                                       const Scorer& scorer, SearchResult& result) {
  std::vector<Wish> wishes =
      read_wishes(text.substr(0, SearchResult::kMostWishBytes), table, scorer);
  result.is_text_cut = text.size() > SearchResult::kMostWishBytes;
  for (const Wish& wish : wishes) {
    const bool fits = result.wishes.size() < SearchResult::kMostWishes;
    (fits ? result.wishes : result.dropped_wishes).push_back(wish.text);
  }
  wishes.resize(result.wishes.size());
  return wishes;
}

void warn_of_limits(const SearchResult& result, const RunOptions& run) {
  if (!result.is_text_cut && result.dropped_wishes.empty()) return;
  note(run, NoteCode::kPastLimit,
       fmt::format("only the first {} wishes, in the first {} bytes, are used",
                   SearchResult::kMostWishes, SearchResult::kMostWishBytes));
}

/// Each reading of each wish is a topic, numbered in their order.
TallyPlan plan_for(const std::vector<Wish>& wishes, const TopicTable& known) {
  TallyPlan plan{.others = TallyPlan::Others::kEach};
  TopicTable table;
  std::uint32_t topic = 0;
  for (const Wish& wish : wishes) {
    for (std::size_t at = 0; at < wish.readings.size(); ++at, ++topic) {
      // What a narrow reading matches hides the broad one's word, and is a case of it.
      for (const Wish::Reading& reading : std::span(wish.readings).first(at + 1)) {
        for (const std::string& term : reading.terms) table.add(term, topic);
      }
      if (wish.aim != Wish::Aim::kPraise) plan.unwanted.push_back(topic);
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

WishMeaning meaning_of(Wish::Aim aim, const Wish::Reading& reading, const OpinionCounts& all) {
  constexpr std::size_t kStemBytes = 4;
  WishMeaning meaning{aim, reading.subject, {}, all.reviews, all.praise, all.complaints};
  for (const std::string& term : reading.terms) {
    const auto is_form = [&](const std::string& other) {
      return term.substr(0, kStemBytes) == other.substr(0, kStemBytes);
    };
    if (!is_form(reading.subject) && std::ranges::none_of(meaning.words, is_form)) {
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
         fmt::format(R"(no review {} "{}", so it counts for nothing)",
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

/// A tally's rows, as an item for each entity in the order of their ids.
class EntityCounts {
 public:
  explicit EntityCounts(const OpinionTallies& tallies) : tallies_(tallies) {
    for (std::uint32_t row = 0; row < tallies.table.ids().size(); ++row) {
      const OpinionKey key = OpinionKey::parse(tallies.table.ids()[row]);
      if (key.topic == OpinionKey::kWholeReviews) ids_.push_back(key.id);
    }
    // Sums of floating-point numbers depend on their order.
    std::ranges::sort(ids_);
    places_.reserve(ids_.size());
    for (const std::string_view id : ids_) places_.insert(id);
  }

  const std::vector<std::string_view>& ids() const { return ids_; }

  /// Walking the rows is quicker than looking each up in so large a table.
  std::vector<OpinionCounts> of(std::int32_t topic) const {
    std::vector<OpinionCounts> counts(ids_.size());
    for (std::uint32_t row = 0; row < tallies_.table.ids().size(); ++row) {
      const OpinionKey key = OpinionKey::parse(tallies_.table.ids()[row]);
      if (key.topic == topic) counts.at(places_.find(key.id)) = tallies_.in_row(row);
    }
    return counts;
  }

 private:
  const OpinionTallies& tallies_;
  std::vector<std::string_view> ids_;
  StringTable places_;
};

struct ScoredWish {
  std::int32_t topic = 0;
  bool is_mirrored = false;  ///< It is tallied as if unwanted, and then its sides are swapped.
  WishMeaning meaning;
  std::vector<OpinionCounts> said;
  std::vector<double> scores;  ///< Empty if no review speaks of it.
};

std::vector<ScoredWish> score_wishes(const std::vector<Wish>& wishes, const EntityCounts& entities,
                                     std::span<const OpinionCounts> wholes) {
  std::vector<ScoredWish> scored;
  std::int32_t first_topic = 0;
  for (const Wish& wish : wishes) {
    ScoredWish& own = scored.emplace_back();
    own.is_mirrored = wish.aim == Wish::Aim::kPresence;
    OpinionCounts all;
    for (std::size_t at = 0; at < wish.readings.size() && all.opinions() < kEnoughReviews; ++at) {
      own.topic = first_topic + static_cast<std::int32_t>(at);
      own.said = entities.of(own.topic);
      for (OpinionCounts& said : own.said) {
        if (own.is_mirrored) said = {-said.approval, said.reviews, said.complaints, said.praise};
      }
      all = sum_of(own.said);
    }
    own.meaning = meaning_of(wish.aim, wish.readings[own.topic - first_topic], all);
    if (own.meaning.counts()) {
      own.scores = wish.aim == Wish::Aim::kAbsence
                       ? absence_scores(wholes, own.said)
                       : wish_scores(wholes, own.said, own.meaning.subject);
    }
    first_topic += static_cast<std::int32_t>(wish.readings.size());
  }
  return scored;
}

/// A geometric mean, so that failing one wish costs more than excelling in another gains.
std::vector<double> combine(const std::vector<ScoredWish>& wishes, std::size_t entity_count) {
  constexpr double kFloor = 0.05;  // Keeps an order among those that fail the same wish.
  std::vector<double> logs(entity_count);
  double count = 0;
  for (const ScoredWish& wish : wishes) {
    for (std::size_t entity = 0; entity < wish.scores.size(); ++entity) {
      logs[entity] += std::log(wish.scores[entity] + kFloor);
    }
    count += wish.scores.empty() ? 0 : 1;
  }
  if (count == 0) return {};
  for (double& score : logs) score = std::max(0.0, std::exp(score / count) - kFloor);
  return logs;
}

/// Four decimals, since the last digits of a logarithm differ between machines.
Points out_of_100(double share) { return {std::llround(share * 1e6) * 100}; }

Side side_to_quote(const ScoredWish& wish, const WishEvidence& found) {
  return (found.reviews_for >= found.reviews_against) != wish.is_mirrored ? Side::kPraise
                                                                          : Side::kComplaint;
}

void add_quotations(Survey& survey, TallyPlan plan, const std::vector<ScoredWish>& wishes,
                    SearchResult& result) {
  plan.others = TallyPlan::Others::kSkipped;
  plan.quotes = TallyPlan::Quotes::kWanted;
  for (const FoundEntity& entity : result.entities) {
    plan.ids.push_back(entity.id);
    for (std::size_t at = 0; at < wishes.size(); ++at) {
      plan.wanted_quotes.push_back(
          quote_key({wishes[at].topic, entity.id}, side_to_quote(wishes[at], entity.wishes[at])));
    }
  }
  if (plan.wanted_quotes.empty()) return;
  const OpinionTallies quoted = survey.tally(plan);
  for (FoundEntity& entity : result.entities) {
    for (std::size_t at = 0; at < wishes.size(); ++at) {
      entity.wishes[at].quotation = quoted.quotation({wishes[at].topic, entity.id},
                                                     side_to_quote(wishes[at], entity.wishes[at]));
    }
  }
}

}  // namespace

SearchResult search(Survey& survey, const Scorer& scorer, std::string_view text,
                    const SearchOptions& options, const RunOptions& run) {
  const WishTable table = wish_table(options.topics_path, run);
  SearchResult result;
  const std::vector<Wish> wishes = wishes_within_limits(text, table, scorer, result);
  warn_of_limits(result, run);
  const TallyPlan plan = plan_for(wishes, table.topics);
  const OpinionTallies tallies = survey.tally(plan);

  const EntityCounts entities(tallies);
  const std::vector<OpinionCounts> wholes = entities.of(OpinionKey::kWholeReviews);
  const std::vector<ScoredWish> scored = score_wishes(wishes, entities, wholes);
  for (std::size_t at = 0; at < wishes.size(); ++at) {
    note_meaning(wishes[at].text, result.meanings.emplace_back(scored[at].meaning), run);
  }
  std::vector<double> scores = combine(scored, wholes.size());
  if (scores.empty() && !wholes.empty()) {
    note(run, NoteCode::kDoubtful,
         "there is no wish to go by, so the order is that of overall opinion");
    scores = overall_scores(wholes);
  }

  std::vector<std::int64_t> cells(wholes.size() * kFirstCategory);
  for (std::size_t entity = 0; entity < wholes.size(); ++entity) {
    cells[entity * kFirstCategory + kTotal] = out_of_100(scores[entity]).millionths;
    cells[entity * kFirstCategory + kReviews] = wholes[entity].reviews;
  }
  std::vector<std::uint32_t> listed;
  const Ranking ranking =
      rank(TallyView{{}, cells, [&](std::uint32_t entity) { return entities.ids()[entity]; }},
           {.top = options.top, .min_reviews = options.min_reviews}, &listed);

  for (std::size_t place = 0; place < listed.size(); ++place) {
    const auto& [id, score, tally] = ranking.entities[place];
    FoundEntity& found = result.entities.emplace_back(FoundEntity{id, score, tally.reviews});
    for (const ScoredWish& wish : scored) {
      const OpinionCounts& said = wish.said[listed[place]];
      found.wishes.push_back({wish.scores.empty()
                                  ? std::nullopt
                                  : std::optional(out_of_100(wish.scores[listed[place]])),
                              said.praise, said.complaints});
    }
  }
  if (options.quotations) add_quotations(survey, plan, scored, result);
  return result;
}

Subject subject_of_wish(Survey& survey, const Scorer& scorer, std::string_view text,
                        std::size_t place, const std::string& topics_path, const RunOptions& run) {
  const WishTable table = wish_table(topics_path, run);
  SearchResult result;
  const std::vector<Wish> wishes = wishes_within_limits(text, table, scorer, result);
  warn_of_limits(result, run);
  if (place >= wishes.size()) {
    throw option_error(fmt::format("there is no wish {} in \"{}\"", place + 1, text));
  }
  const TallyPlan plan = plan_for(wishes, table.topics);
  const OpinionTallies tallies = survey.tally(plan);
  const EntityCounts entities(tallies);
  const std::vector<ScoredWish> scored =
      score_wishes(wishes, entities, entities.of(OpinionKey::kWholeReviews));
  return {plan.terms, plan.unwanted, static_cast<std::uint32_t>(scored[place].topic),
          scored[place].is_mirrored};
}

SearchResult search(const Reviews& reviews, const Scorer& scorer, std::string_view wishes,
                    const SearchOptions& options, const RunOptions& run) {
  Passes passes(reviews, {.count = options.quotations ? 2U : 1U}, run);
  LocalSurvey survey(passes, scorer);
  return search(survey, scorer, wishes, options, run);
}

}  // namespace plaudit
