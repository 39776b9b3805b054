#include "opinion/opinion_tallies.h"

#include <algorithm>
#include <tuple>

#include "engine/scan.h"
#include "engine/shortcuts.h"
#include "evidence/quotation.h"
#include "input/source.h"
#include "opinion/english_lists.h"
#include "opinion/stances.h"

namespace plaudit {
namespace {

// A Quote's merit has its clarity in the top byte.
constexpr std::uint64_t kMostClarity = 27;
constexpr std::uint64_t kClear = 21;

struct OpinionJob : StanceRules {
  OpinionJob(const CompiledLexicon& opinions, const TallyPlan& given)
      : StanceRules(opinions, given.terms, given.unwanted), plan(given) {
    for (const std::string& id : plan.ids) ids.insert(id);
    for (const std::string& key : plan.wanted_quotes) wanted_quotes.insert(key);
  }

  const TallyPlan& plan;
  StringTable ids;
  StringTable wanted_quotes;
};

class OpinionWorker : public BatchWorker {
 public:
  explicit OpinionWorker(const OpinionJob& job)
      : job_(job),
        stances_(job),
        last_rows_(job.topic_count, {kNone, kNone}),
        term_uses_(job.plan.terms.size()) {}

  void process(const Batch& all) override {
    const Batch& batch = job_.plan.others == TallyPlan::Others::kSkipped ? only_chosen(all) : all;
    for_each_word_block(batch, words_, [&](std::size_t first, std::size_t end) {
      stances_.for_each_review(batch, words_, first, end,
                               [&](const ReviewMatches& found) { add_review(batch, found); });
    });
  }

  OpinionTallies finish() {
    for (std::uint32_t term = 0; term < term_uses_.size(); ++term) {
      if (term_uses_[term] > 0) {
        tallies_.add_to_row(row_of({OpinionKey::of_term(term)}), {.reviews = term_uses_[term]});
      }
    }
    return std::move(tallies_);
  }

 private:
  static constexpr std::uint32_t kNone = StanceReader::kNone;

  const Batch& only_chosen(const Batch& all) {
    chosen_ = {.text_columns = all.text_columns};
    for (std::size_t review = 0; review < all.size(); ++review) {
      if (job_.ids.find(all.ids[review]) != StringTable::kAbsent) {
        chosen_.add_review_of(all, review);
      }
    }
    return chosen_;
  }

  std::uint32_t row_of(const OpinionKey& key) {
    key_.clear();
    key.part().append_to(key_);
    return tallies_.table.insert(StringTable::Key(key_));
  }

  /// Reviews in a row are mostly of one entity, or of the pool, so a topic's row is remembered.
  std::uint32_t row_of(const OpinionKey& key, std::uint32_t whole_row) {
    auto& [known_for, row] = last_rows_[key.topic];
    if (std::exchange(known_for, whole_row) != whole_row) row = row_of(key);
    return row;
  }

  void add_review(const Batch& batch, const ReviewMatches& found) {
    const TallyPlan& plan = job_.plan;
    const std::string_view id = batch.ids[found.review];
    const bool is_chosen = job_.ids.find(id) != StringTable::kAbsent;
    OpinionKey key{.id = is_chosen || plan.others == TallyPlan::Others::kEach ? id : "",
                   .is_after = plan.split && batch.days[found.review] >= *plan.split};
    tallies_.coverage.add(found);
    found_ = &found;
    const std::uint32_t whole_row = row_of(key);
    tallies_.add_to_row(whole_row, OpinionCounts::of_one(stances_.approval()));

    const bool quotes = plan.quotes != TallyPlan::Quotes::kNone && (is_chosen || plan.ids.empty());
    if (quotes) {
      for (const std::uint32_t term : stances_.judged_terms()) ++term_uses_[term];
    }
    for (const std::uint32_t topic : stances_.topics()) {
      const StanceReader::Stance& stance = stances_.stance(topic);
      key.topic = static_cast<std::int32_t>(topic);
      const std::uint32_t row = row_of(key, whole_row);
      tallies_.add_to_row(row, OpinionCounts::of_one(stances_.approval(topic)));
      if (quotes && stance.points != 0) offer_quote(batch, key, row, stance);
    }
  }

  /// How surely a reader would agree that this mention is praised, or complained of. From 1 to
  /// kMostClarity.
  unsigned clarity(const Match& mention, std::span<const Match> said, std::int64_t points) const {
    constexpr std::uint32_t kNeighbourhood = 12;
    const std::int64_t sign = points > 0 ? 1 : -1;
    const auto gap_to = [&](const Match& hit) -> std::uint32_t {
      return std::max(hit.first_word, mention.end_word()) - mention.end_word() +
             std::max(mention.first_word, hit.end_word()) - hit.end_word();
    };
    std::uint32_t nearest = kNeighbourhood;
    std::int64_t strongest = 0;
    for (const Match& hit : said) {
      const std::int64_t own = sign * job_.lexicon.points(hit).millionths;
      if (own <= 0) continue;
      // English puts the opinion of a thing just before it, or after "was".
      const bool is_linked = hit.first_word > mention.end_word() &&
                             (english_kinds(words_[mention.end_word()]) & kBe) != 0;
      const std::uint32_t gap = gap_to(hit);
      nearest = std::min(nearest, is_linked && gap <= 3 ? 0 : gap);
      if (gap <= 4) strongest = std::max(strongest, hit.denied || hit.negated ? own / 2 : own);
    }
    unsigned agreeing = 0;
    unsigned opposing = 0;
    const std::uint32_t from = mention.first_word - std::min(mention.first_word, kNeighbourhood);
    for (auto hit = std::ranges::lower_bound(found_->matches, from, {}, &Match::first_word);
         hit != found_->matches.end() && hit->first_word < mention.end_word() + kNeighbourhood;
         ++hit) {
      const std::int64_t own = sign * job_.lexicon.points(*hit).millionths;
      agreeing += own > 0 ? 1 : 0;
      opposing += own < 0 ? 1 : 0;
    }
    const auto kinds_at = [&](std::uint32_t word) { return english_kinds(words_[word]); };
    // In "the room key" the opinion is of the key, and in "easy to slip on" of no slip.
    const std::uint32_t next = mention.end_word();
    const std::uint32_t end = found_->first_word + found_->word_count;
    const bool ends_name =
        next == end || words_.starts_clause(next) || (kinds_at(next) & kFunctionWord) != 0;
    const bool may_be_verb = !words_.starts_clause(mention.first_word) &&
                             (kinds_at(mention.first_word - 1) & kBeforeVerb) != 0;
    // A short clause is quoted whole, and has room for little else.
    std::uint32_t length = mention.word_count;
    for (std::uint32_t at = mention.first_word;
         length <= kNeighbourhood && !words_.starts_clause(at); --at) {
      ++length;
    }
    for (std::uint32_t at = next; length <= kNeighbourhood && at < end && !words_.starts_clause(at);
         ++at) {
      ++length;
    }
    return 1 +
           (nearest == 0   ? 6
            : nearest <= 2 ? 3
            : nearest <= 4 ? 1
                           : 0) +
           (ends_name ? 3 : 0) + (may_be_verb ? 0 : 4) +
           (strongest >= job_.usual_points       ? 4
            : 2 * strongest >= job_.usual_points ? 2
                                                 : 0) +
           (opposing == 0 ? 4 : 0) + (agreeing > 1 ? 1 : 0) +
           (sign * stances_.total() > 0 ? 2 : 0) +
           (length >= 4 && length <= kNeighbourhood ? 2 : 0);
  }

  /// A hash of the words around the mention.
  std::uint64_t draw_for(const Match& mention) const {
    constexpr std::uint32_t kAround = 3;
    const std::uint32_t end =
        std::min(mention.end_word() + kAround, found_->first_word + found_->word_count);
    std::uint64_t draw = 0;
    for (std::uint32_t at = std::max(mention.first_word, found_->first_word + kAround) - kAround;
         at < end; ++at) {
      const std::string_view word = words_[at];
      draw =
          (draw >> 32 ^ draw ^
           (load_eight_bytes(word.data()) & kFirstBytes[std::min<std::size_t>(word.size(), 8)])) *
          0x9E3779B97F4A7C15;
    }
    return draw >> 8;
  }

  void offer_quote(const Batch& batch, const OpinionKey& key, std::uint32_t row,
                   const StanceReader::Stance& stance) {
    const std::size_t side = stance.points > 0 ? 0 : 1;
    if (merits_.size() <= 2 * row) merits_.resize(2 * tallies_.table.ids().size());
    std::uint64_t& best = merits_[2 * row + side];
    const Match* mention = nullptr;
    const std::span<const StanceReader::Opinion> opinions = stances_.opinions();
    for (std::uint32_t at = stance.last_opinion; at != kNone; at = opinions[at].previous) {
      const StanceReader::Opinion& one = opinions[at];
      if ((one.points > 0) != (stance.points > 0)) continue;
      // A common topic soon has a quotation that is as clear as can be, and then the draw decides.
      const std::uint64_t draw = draw_for(*one.mention);
      if ((kMostClarity << 56 | draw) < best) continue;
      const std::uint64_t merit =
          std::uint64_t{clarity(*one.mention, one.said, one.points)} << 56 | draw;
      if (merit < best) continue;
      best = merit;
      mention = one.mention;
    }
    if (mention == nullptr) return;
    const std::string name = quote_key(key, static_cast<Side>(side));
    if (job_.plan.quotes == TallyPlan::Quotes::kWanted &&
        job_.wanted_quotes.find(name) == StringTable::kAbsent) {
      best = ~std::uint64_t{0};
      return;
    }
    ReviewQuoter quoter(batch, words_, found_->review);
    tallies_.offer(name, {best, quoter(*mention)});
  }

  const OpinionJob& job_;
  WordBuffer words_{WordBuffer::Positions::kKeep};
  StanceReader stances_;
  Batch chosen_;
  const ReviewMatches* found_ = nullptr;

  OpinionTallies tallies_;
  std::string key_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> last_rows_;  // By topic.
  std::vector<std::uint64_t> merits_;                               // For each row and side.
  std::vector<std::int64_t> term_uses_;
};

}  // namespace

std::string quote_key(const OpinionKey& key, Side side) {
  return key.part().text() + (side == Side::kPraise ? '+' : '-');
}

void OpinionTallies::add(const OpinionKey& key, const OpinionCounts& counts) {
  if (counts.reviews != 0) add_to_row(table.insert(StringTable::Key(key.part().text())), counts);
}

OpinionCounts OpinionTallies::at(const OpinionKey& key) const {
  const std::uint32_t row = table.ids().find(key.part().text());
  return row == StringTable::kAbsent ? OpinionCounts() : in_row(row);
}

std::optional<Quotation> OpinionTallies::quotation(const OpinionKey& key, Side side) const {
  const auto found = quotes.find(quote_key(key, side));
  return found == quotes.end() ? std::nullopt : std::optional(found->second.quotation);
}

bool OpinionTallies::has_clear_quotation(const OpinionKey& key, Side side) const {
  const auto found = quotes.find(quote_key(key, side));
  return found != quotes.end() && found->second.merit >> 56 >= kClear;
}

void OpinionTallies::offer(const std::string& key, Quote quote) {
  const auto order = [](const Quote& some) {
    const Quotation& q = some.quotation;
    return std::tuple(~some.merit, std::tie(q.before, q.hit, q.after, q.row));
  };
  const auto [held, is_new] = quotes.try_emplace(key);
  if (is_new || order(quote) < order(held->second)) held->second = std::move(quote);
}

void OpinionTallies::merge(const OpinionTallies& other) {
  table.merge(other.table);
  coverage += other.coverage;
  for (const auto& [key, quote] : other.quotes) offer(key, quote);
}

OpinionTallies scan_opinions(const Reviews& reviews, const Scorer& scorer, const TallyPlan& plan,
                             const RunOptions& run) {
  const OpinionJob job(scorer.compiled(), plan);
  const ScanRequest request{
      .needs_id = !plan.ids.empty() || plan.others == TallyPlan::Others::kEach,
      .needs_dates = plan.split.has_value(),
      .only_ids = plan.others == TallyPlan::Others::kSkipped ? &job.ids : nullptr};
  const auto workers = scan_with<OpinionWorker>(reviews, request, run, job);
  OpinionTallies tallies = workers.front()->finish();
  for (const auto& worker : std::span(workers).subspan(1)) tallies.merge(worker->finish());
  return tallies;
}

OpinionTallies tally_opinions(const Reviews& reviews, const Scorer& scorer, const TallyPlan& plan,
                              const RunOptions& run) {
  std::optional<OpinionTallies> tallies;
  if (const Shortcuts* shortcuts = reviews.source().shortcuts()) {
    tallies = shortcuts->tally(reviews, scorer, plan, run);
  }
  if (!tallies) tallies = scan_opinions(reviews, scorer, plan, run);
  tallies->coverage.warn(scorer.compiled(), run);
  return std::move(*tallies);
}

}  // namespace plaudit
