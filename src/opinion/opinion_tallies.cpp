#include "opinion/opinion_tallies.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <mutex>
#include <tuple>

#include "engine/scan.h"
#include "engine/shortcuts.h"
#include "evidence/quotation.h"
#include "input/source.h"
#include "opinion/stances.h"
#include "rank/foreign_reviews.h"
#include "text/word_blocks.h"

namespace plaudit {
namespace {

/// A Quote's merit has its clarity in the top byte, and a draw below that.
constexpr int kDrawBits = 56;

std::uint64_t merit_with(std::uint64_t clarity, std::uint64_t draw) {
  return clarity << kDrawBits | draw;
}

/// A hash of the words around the mention.
std::uint64_t draw_for(const JudgedReview& review, const Match& mention) {
  constexpr std::uint32_t kAround = 3;
  const std::uint32_t end = std::min(mention.end_word() + kAround, review.end_word());
  std::uint64_t draw = 0;
  for (std::uint32_t at = std::max(mention.first_word, review.first_word + kAround) - kAround;
       at < end; ++at) {
    const std::string_view word = review.words[at];
    const std::uint64_t start =
        load_eight_bytes(word.data()) & kFirstBytes[std::min<std::size_t>(word.size(), 8)];
    draw = (draw >> 32 ^ draw ^ start) * 0x9E3779B97F4A7C15;
  }
  return draw >> (64 - kDrawBits);
}

struct OpinionJob : StanceRules {
  OpinionJob(const Scorer& scorer, const TallyPlan& given, const Heartbeat& heartbeat)
      : StanceRules(scorer.model(), given.terms, given.unwanted, given.problems),
        plan(given),
        is_for_english(scorer.is_for_english()),
        needs_view(scorer.is_reader() && !given.splits.empty()) {
    for (const std::string& id : plan.ids) ids.insert(id);
    for (const std::string& key : plan.wanted_quotes) {
      heartbeat.beat();
      wanted_quotes.insert(key);
    }
  }

  const TallyPlan& plan;
  bool is_for_english;
  /// A change is told among the reviews that have an approval.
  bool needs_view;
  StringTable ids;
  StringTable wanted_quotes;
  std::mutex mutex;
  OpinionTallies tallies;
};

class OpinionWorker : public BatchWorker {
 public:
  explicit OpinionWorker(OpinionJob& job)
      : job_(job), stances_(job), term_uses_(job.plan.terms.size()) {}

  void process(const Batch& all) override {
    const bool is_part = leaves_some_out(all);
    const Batch& batch = is_part ? chosen_ : all;
    for_each_word_block(batch, words_, [&](std::size_t first, std::size_t end) {
      stances_.for_each_review(batch, words_, first, end, [&](const JudgedReview& found) {
        add_review(batch, found,
                   job_.plan.parts.key_of(all, is_part ? places_[found.review] : found.review));
      });
    });
    if (tallies_.rows.size() >= kMostOwnRows) hand_over({});
  }

  void finish(const Heartbeat& heartbeat) {
    for (std::uint32_t term = 0; term < term_uses_.size(); ++term) {
      tallies_.add({OpinionKey::of_term(term)}, {.reviews = term_uses_[term]});
    }
    hand_over(heartbeat);
  }

 private:
  static constexpr std::uint32_t kNone = StanceReader::kNone;
  /// So that a large table is held once, and not by every thread.
  static constexpr std::size_t kMostOwnRows = 1 << 17;

  void hand_over(const Heartbeat& heartbeat) {
    OpinionTallies own = std::exchange(tallies_, {});
    merits_.clear();
    const std::lock_guard lock(job_.mutex);
    if (job_.tallies.rows.empty()) std::swap(job_.tallies, own);
    job_.tallies.merge(own, heartbeat);
  }

  /// If so, `chosen_` has the rest.
  bool leaves_some_out(const Batch& all) {
    const bool skips_others = job_.plan.others == TallyPlan::Others::kSkipped;
    if (!skips_others && !job_.is_for_english) return false;
    chosen_ = {.text_columns = all.text_columns};
    places_.clear();
    for (std::size_t review = 0; review < all.size(); ++review) {
      if (skips_others && job_.ids.find(all.ids[review]) == StringTable::kAbsent) continue;
      if (job_.is_for_english && foreign_.includes(all, review)) {
        ++tallies_.coverage.left_out;
      } else {
        chosen_.add_review_of(all, review);
        places_.push_back(review);
      }
    }
    return chosen_.size() < all.size();
  }

  void add_review(const Batch& batch, const JudgedReview& found, PartKey part) {
    if (job_.needs_view && found.approval == 0 && found.opinions.empty()) return;
    const TallyPlan& plan = job_.plan;
    const std::string_view id = batch.ids[found.review];
    const std::uint32_t place = job_.ids.find(id);
    const bool is_chosen = place != StringTable::kAbsent;
    OpinionKey key{.id = is_chosen || plan.others == TallyPlan::Others::kEach ? id : "",
                   .is_after = is_chosen && !plan.splits.empty() &&
                               batch.days[found.review] >= plan.splits[place]};
    if (plan.parts.has_parts()) {
      part.id = key.id;
      key.id = part_key_ = part.text();
    }
    tallies_.coverage.add(found);
    const std::uint32_t entity = tallies_.ids.insert(key.id);
    const auto count = [&](std::int64_t approval) {
      const std::uint32_t row = tallies_.row_of(entity, key.topic, key.is_after);
      tallies_.rows[row].counts += OpinionCounts::of_one(approval);
      return row;
    };
    count(found.approval);

    const bool quotes = plan.quotes != TallyPlan::Quotes::kNone && (is_chosen || plan.ids.empty());
    for (std::size_t at = 0; quotes && at < found.mentions.size(); ++at) {
      if (!found.said_of(at).empty()) ++term_uses_[found.mentions[at].term];
    }
    for (const std::uint32_t topic : stances_.topics()) {
      const StanceReader::Stance& stance = stances_.stance(topic);
      key.topic = static_cast<std::int32_t>(topic);
      const std::uint32_t row = count(stances_.approval(topic));
      if (quotes && stance.points != 0) offer_quote(batch, found, key, row, stance);
    }
  }

  void offer_quote(const Batch& batch, const JudgedReview& found, const OpinionKey& key,
                   std::size_t row, const StanceReader::Stance& stance) {
    const bool is_praise = stance.points > 0;
    if (merits_.size() <= 2 * row) merits_.resize(2 * tallies_.rows.size());
    std::uint64_t& best = merits_[2 * row + (is_praise ? 0 : 1)];
    const Match* mention = nullptr;
    const std::span<const StanceReader::Remark> remarks = stances_.remarks();
    for (std::uint32_t at = stance.last_remark; at != kNone; at = remarks[at].previous) {
      const StanceReader::Remark& remark = remarks[at];
      if ((remark.points > 0) != is_praise) continue;
      // A common topic soon has a quotation that is as clear as can be, and then the draw decides.
      const std::uint64_t draw = draw_for(found, remark.words);
      if (merit_with(OpinionModel::kMostClarity, draw) < best) continue;
      const std::uint64_t merit =
          merit_with(remark.mention == kNone ? remark.clarity
                                             : job_.model.clarity(found, remark.mention, is_praise),
                     draw);
      if (merit < best) continue;
      best = merit;
      mention = &remark.words;
    }
    if (mention == nullptr) return;
    const std::string name = quote_key(key, is_praise ? Side::kPraise : Side::kComplaint);
    if (job_.plan.quotes == TallyPlan::Quotes::kWanted &&
        job_.wanted_quotes.find(name) == StringTable::kAbsent) {
      best = ~std::uint64_t{0};
      return;
    }
    ReviewQuoter quoter(batch, words_, found.review);
    tallies_.offer(name, {best, quoter(*mention)});
  }

  OpinionJob& job_;
  WordBuffer words_{WordBuffer::Positions::kKeep};
  StanceReader stances_;
  ForeignReviews foreign_;
  Batch chosen_;
  std::vector<std::size_t> places_;  // Of those in the whole batch.
  std::string part_key_;

  OpinionTallies tallies_;
  std::vector<std::uint64_t> merits_;  // For each row and side.
  std::vector<std::int64_t> term_uses_;
};

}  // namespace

std::uint64_t merit_of(unsigned clarity, const JudgedReview& review, const Match& words) {
  return merit_with(clarity, draw_for(review, words));
}

std::string quote_key(const OpinionKey& key, Side side) {
  return fmt::format("{}{}{:d}{}", key.topic, side == Side::kPraise ? '+' : '-', key.is_after,
                     key.id);
}

std::size_t OpinionTallies::slot_of(const Row& key) const {
  const auto bits_of = [](const Row& row) {
    return std::uint64_t{static_cast<std::uint32_t>(row.topic)} << 32 |
           std::uint64_t{row.entity} << 1 | row.is_after;
  };
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = bits_of(key) * 0x9E3779B97F4A7C15 >> std::countl_zero(mask);
  while (slots_[slot] != kNoRow && bits_of(rows[slots_[slot]]) != bits_of(key)) {
    slot = (slot + 1) & mask;
  }
  return slot;
}

std::uint32_t OpinionTallies::row_of(std::uint32_t entity, std::int32_t topic, bool is_after) {
  if (2 * rows.size() == slots_.size()) {
    slots_.assign(2 * slots_.size(), kNoRow);
    for (std::uint32_t row = 0; row < rows.size(); ++row) slots_[slot_of(rows[row])] = row;
  }
  const Row key{entity, is_after, topic};
  std::uint32_t& row = slots_[slot_of(key)];
  if (row == kNoRow) {
    row = rows.size();
    rows.push_back(key);
  }
  return row;
}

void OpinionTallies::add(const OpinionKey& key, const OpinionCounts& counts) {
  if (counts.reviews == 0) return;
  const std::uint32_t row = row_of(ids.insert(key.id), key.topic, key.is_after);
  rows[row].counts += counts;
}

OpinionCounts OpinionTallies::at(const OpinionKey& key) const {
  const std::uint32_t entity = ids.find(key.id);
  if (entity == StringTable::kAbsent) return {};
  const std::uint32_t row = slots_[slot_of({entity, key.is_after, key.topic})];
  return row == kNoRow ? OpinionCounts() : rows[row].counts;
}

std::optional<Quotation> OpinionTallies::quotation(const OpinionKey& key, Side side) const {
  const auto found = quotes.find(quote_key(key, side));
  return found == quotes.end() ? std::nullopt : std::optional(found->second.quotation);
}

bool OpinionTallies::has_clear_quotation(const OpinionKey& key, Side side) const {
  const auto found = quotes.find(quote_key(key, side));
  return found != quotes.end() && found->second.merit >> kDrawBits >= OpinionModel::kClear;
}

void OpinionTallies::Quote::offer(Quote other) {
  const auto order = [](const Quote& some) {
    const Quotation& q = some.quotation;
    return std::tuple(~some.merit, std::tie(q.before, q.hit, q.after, q.row));
  };
  if (order(other) < order(*this)) *this = std::move(other);
}

void OpinionTallies::offer(const std::string& key, Quote quote) {
  quotes[key].offer(std::move(quote));
}

void OpinionTallies::merge(const OpinionTallies& other, const Heartbeat& heartbeat) {
  std::vector<std::uint32_t> entities(other.ids.size());
  for (std::uint32_t at = 0; at < entities.size(); ++at) {
    heartbeat.beat();
    entities[at] = ids.insert(other.ids[at]);
  }
  for (const Row& row : other.rows) {
    heartbeat.beat();
    const std::uint32_t own = row_of(entities[row.entity], row.topic, row.is_after != 0);
    rows[own].counts += row.counts;
  }
  coverage += other.coverage;
  for (const auto& [key, quote] : other.quotes) offer(key, quote);
}

OpinionTallies scan_opinions(const Reviews& reviews, const Scorer& scorer, const TallyPlan& plan,
                             const RunOptions& run) {
  const Heartbeat heartbeat(run);
  OpinionJob job(scorer, plan, heartbeat);
  std::vector<Day> splits = plan.splits;
  std::ranges::sort(splits);
  ScanRequest request{
      .needs_id = !plan.ids.empty() || plan.others == TallyPlan::Others::kEach,
      .may_be_one_entity = scorer.is_reader(),
      .needs_dates = !splits.empty(),
      .period_of = [&](Day day) { return std::ranges::upper_bound(splits, day) - splits.begin(); },
      .counting = counting_for(scorer.is_reader()),
      .needs_findings = scorer.is_reader(),
      .only_ids = plan.others == TallyPlan::Others::kSkipped ? &job.ids : nullptr};
  plan.parts.ask_for(request);
  for (const auto& worker : scan_with<OpinionWorker>(reviews, request, heartbeat.run(), job)) {
    worker->finish(heartbeat);
  }
  return std::move(job.tallies);
}

OpinionTallies tally_opinions(const Reviews& reviews, const Scorer& scorer, const TallyPlan& plan,
                              const RunOptions& run) {
  std::optional<OpinionTallies> tallies;
  if (const Shortcuts* shortcuts = reviews.source().shortcuts()) {
    tallies = shortcuts->tally(reviews, scorer, plan, run);
  }
  if (!tallies) tallies = scan_opinions(reviews, scorer, plan, run);
  return std::move(*tallies);
}

}  // namespace plaudit
