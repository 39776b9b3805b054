// A first pass keeps a few facts of every review, from which the reasons follow. A second quotes
// the reviews that have one. Tested in tests/cli/test_suspects.py.
#include "suspect/suspects.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <deque>

#include "base/messages.h"
#include "engine/for_each_row.h"
#include "evidence/passes.h"
#include "evidence/quotation.h"
#include "input/known_names.h"
#include "input/source.h"
#include "input/text_scan.h"
#include "rank/review_reader.h"
#include "select/filter.h"
#include "select/rating.h"
#include "select/uncounted.h"
#include "suspect/bursts.h"
#include "suspect/disclosures.h"
#include "text/word_blocks.h"

namespace plaudit {
namespace {

constexpr std::uint64_t kBytesPerReview = 100;
constexpr std::string_view kPaidColumns =
    " vine isvine vinereview isamazonvine vinevoice incentivized isincentivized incentivised "
    "incentivizedreview receivedforfree sponsored issponsored freesample ";
constexpr std::string_view kYes = " y yes true t 1 ";

// A text is one-sided if no clause takes the other side, and its approval is this far from even.
// One clause alone is easily misread, so it must be further.
constexpr int kEvenApproval = 50;
constexpr int kClearLead = 30;
constexpr int kClearLeadAlone = 38;

enum SuspectAttribute : std::uint8_t { kRatingAttribute, kPaidAttribute };

struct ReviewFacts {
  std::uint32_t row;
  std::uint32_t entity = 0;
  Day day = kNoDay;
  /// In tenths, if the text is so one-sided that a rating could disagree. Otherwise 0.
  std::uint16_t rating = 0;
  reader::Side side = reader::Side::kNone;
  std::uint8_t reasons = 0;  ///< A bit for each SuspectReason.

  void add(SuspectReason reason) { reasons |= 1U << static_cast<unsigned>(reason); }
  bool has(SuspectReason reason) const {
    return (reasons >> static_cast<unsigned>(reason) & 1) != 0;
  }
};

/// Each has an item for each review, in input order. Deques grow without a copy.
struct AllFacts {
  std::uint64_t most_reviews;
  std::deque<ReviewFacts> reviews;
  std::deque<Sketch> sketches;
  std::vector<std::uint32_t> originals;
  StringTable entities;
  std::uint16_t top_rating = 0;

  SuspectMark mark_of(std::size_t review) const {
    const std::uint32_t original = originals[review];
    return {original != kNoOriginal ? reviews[original].row : 0, reviews[review].reasons};
  }
};

class FactGatherer : public BatchWorker {
 public:
  explicit FactGatherer(AllFacts& all) : all_(all) {}

  void process(const Batch& batch) override {
    batch_ = &batch;
    facts_.clear();
    sketches_.clear();
    for_each_word_block(batch, words_, [&](std::size_t first, std::size_t end) {
      disclosures_.start(words_);
      for (std::size_t review = first; review < end; ++review) {
        const std::size_t text = (review - first) * batch.text_columns;
        add(batch, review, words_.first_word(text), words_.first_word(text + batch.text_columns));
      }
    });
    // The reader takes most of the time, and tells nothing without a date or a rating.
    if (batch.has_attribute[kRatingAttribute] ||
        std::ranges::count(batch.days, kNoDay) < std::ssize(batch.days)) {
      reader_.for_each_review(batch, [&](const ReadReview& read) { add_view(batch, read); });
    }
  }

  void commit() override {
    if (all_.reviews.size() + facts_.size() > all_.most_reviews ||
        batch_->rows.back() >= kNoOriginal) {
      throw option_error(
          fmt::format("looking for suspects takes {} bytes a review, and there are more than the "
                      "{} that fit; read fewer, or give suspects more with {}",
                      kBytesPerReview, all_.most_reviews, option("memory")));
    }
    for (std::size_t review = 0; review < facts_.size(); ++review) {
      facts_[review].entity = all_.entities.insert(batch_->ids[review]);
    }
    all_.reviews.insert(all_.reviews.end(), facts_.begin(), facts_.end());
    all_.sketches.insert(all_.sketches.end(), sketches_.begin(), sketches_.end());
    all_.top_rating = std::max(all_.top_rating, top_rating_);
  }

 private:
  void add(const Batch& batch, std::size_t review, std::uint32_t first, std::uint32_t end) {
    ReviewFacts& facts =
        facts_.emplace_back(ReviewFacts{static_cast<std::uint32_t>(batch.rows[review])});
    const Uncounted kind = uncounted_by_text(batch, review);
    sketches_.push_back(kind == Uncounted::kNo ? Sketch::of(words_, first, end) : Sketch());
    if (kind == Uncounted::kNotice) facts.add(SuspectReason::kAutomated);
    // A scraper's repeats would make a burst of any day.
    if (kind == Uncounted::kNo && !batch.repeats[review]) facts.day = batch.days[review];
    const std::string_view paid = batch.attribute(review, kPaidAttribute);
    if ((!paid.empty() && is_in(kYes, name_key(paid))) || disclosures_.find(words_, first, end)) {
      facts.add(SuspectReason::kPaid);
    }
  }

  void add_view(const Batch& batch, const ReadReview& read) {
    ReviewFacts& facts = facts_[read.review];
    facts.side = read.side;
    const std::optional<Points> rating =
        parse_rating(batch.attribute(read.review, kRatingAttribute));
    if (!rating) return;
    const auto tenths = static_cast<std::uint16_t>(
        std::clamp<std::int64_t>(10 * rating->millionths / Points::kScale, 0, UINT16_MAX));
    top_rating_ = std::max(top_rating_, tenths);
    // Under "pros", even an angry guest writes only praise.
    for (std::size_t column = 0; column < batch.text_columns; ++column) {
      if (batch.headings[column] != ColumnHeading::kNone) return;
    }
    const auto is_other_side = [&](const ReadReview::Remark& remark) {
      return (remark.stance > 0) != (read.side == reader::Side::kPraise);
    };
    const int lead = std::abs(read.approval.value_or(kEvenApproval) - kEvenApproval);
    if (lead >= (read.remarks.size() > 1 ? kClearLead : kClearLeadAlone) &&
        std::ranges::none_of(read.remarks, is_other_side)) {
      facts.rating = tenths;
    }
  }

  AllFacts& all_;
  const Batch* batch_ = nullptr;
  WordBuffer words_;
  DisclosureFinder disclosures_;
  Scorer scorer_ = Scorer::reader();
  ReviewReader reader_{scorer_, /*lists_remarks=*/true};
  std::vector<ReviewFacts> facts_;
  std::vector<Sketch> sketches_;
  std::uint16_t top_rating_ = 0;
};

void mark_copies(AllFacts& all, const Heartbeat& heartbeat) {
  all.originals.assign(all.reviews.size(), kNoOriginal);
  for (std::size_t band = 0; band < Sketch::kBands; ++band) {
    find_originals(all.sketches, band, all.originals, heartbeat);
  }
  all.sketches = {};
  for (std::size_t at = 0; at < all.reviews.size(); ++at) {
    if (all.originals[at] != kNoOriginal) all.reviews[at].add(SuspectReason::kCopy);
  }
}

void mark_bursts(std::deque<ReviewFacts>& reviews, const Heartbeat& heartbeat) {
  std::vector<std::uint32_t> order;
  for (std::uint32_t at = 0; at < reviews.size(); ++at) {
    if (reviews[at].day != kNoDay) order.push_back(at);
  }
  std::ranges::sort(order, heartbeat.beating(), [&](std::uint32_t at) {
    return std::pair(reviews[at].entity, reviews[at].day);
  });
  std::vector<DatedSide> own;
  for (std::size_t first = 0; first < order.size(); first += own.size()) {
    heartbeat.beat();
    own.clear();
    for (std::size_t at = first;
         at < order.size() && reviews[order[at]].entity == reviews[order[first]].entity; ++at) {
      own.push_back({reviews[order[at]].day, reviews[order[at]].side});
    }
    for (std::size_t at = first; const bool is_in_burst : find_bursts(own)) {
      if (is_in_burst) reviews[order[at]].add(SuspectReason::kBurst);
      ++at;
    }
  }
}

void mark_stars(AllFacts& all) {
  // In tenths. The scale is the smallest of these that holds every rating.
  constexpr std::array kScales = {50, 100, 1000};
  const auto* const scale = std::ranges::lower_bound(kScales, all.top_rating);
  // Ratings of only 1, or of 1 and 2, may be thumbs.
  if (scale == kScales.end() || all.top_rating <= kScales[0] / 2) return;
  for (ReviewFacts& review : all.reviews) {
    const bool disagrees = review.side == reader::Side::kPraise ? 5 * review.rating <= *scale
                                                                : review.rating == *scale;
    if (review.rating != 0 && disagrees) review.add(SuspectReason::kStars);
  }
}

AllFacts find_reasons(const Reviews& everything, const SuspectOptions& options,
                      const RunOptions& run) {
  const auto machine = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  AllFacts all{options.memory_bytes.value_or(machine / 2) / kBytesPerReview};
  const ScanRequest request{.needs_id = false,
                            .ordered = true,
                            .attributes = {{.is_required = false, .is_rating = true},
                                           {.is_required = false, .known_names = kPaidColumns}},
                            .needs_dates = true,
                            .period_of = [](Day day) { return day; },
                            .keeps_undated = true,
                            .counting = Counting::kMarksRepeats,
                            .needs_findings = true};
  const Heartbeat heartbeat(run);
  scan_with<FactGatherer>(everything, request, heartbeat.run(), all);
  mark_copies(all, heartbeat);
  mark_bursts(all.reviews, heartbeat);
  mark_stars(all);
  return all;
}

/// The start of its longest text.
std::string start_of(const Batch& batch, std::size_t review) {
  const std::string_view text =
      std::ranges::max(batch.texts_of(review), {}, &std::string_view::size);
  return quote_alone(text, {0, text.size()}).hit;
}

class SuspectQuoter : public BatchWorker {
 public:
  SuspectQuoter(const AllFacts& all, const std::function<void(const Suspect&)>& sink)
      : all_(all), sink_(sink) {}

  void process(const Batch& batch) override {
    found_.clear();
    auto facts = std::ranges::lower_bound(all_.reviews, batch.rows.front(), {}, &ReviewFacts::row);
    for (std::size_t review = 0; review < batch.size(); ++review) {
      while (facts != all_.reviews.end() && facts->row < batch.rows[review]) ++facts;
      if (facts == all_.reviews.end() || facts->row != batch.rows[review] || facts->reasons == 0) {
        continue;
      }
      const SuspectMark mark = all_.mark_of(facts - all_.reviews.begin());
      Suspect& suspect =
          found_.emplace_back(Suspect{facts->row, batch.ids[review], mark.reasons(), mark.like});
      if (facts->has(SuspectReason::kPaid)) suspect.quotation = disclosure_in(batch, review);
      if (suspect.quotation.empty()) suspect.quotation = start_of(batch, review);
    }
  }

  void commit() override { std::ranges::for_each(found_, std::cref(sink_)); }

 private:
  std::string disclosure_in(const Batch& batch, std::size_t review) {
    one_ = {.text_columns = batch.text_columns};
    one_.add_review_of(batch, review);
    std::string text;
    for_each_word_block(one_, words_, [&](std::size_t /*first*/, std::size_t /*end*/) {
      disclosures_.start(words_);
      if (const std::optional<Match> found = disclosures_.find(words_, 0, words_.size())) {
        const Quotation quotation = ReviewQuoter(one_, words_, 0)(*found);
        text = quotation.before + quotation.hit + quotation.after;
      }
    });
    return text;
  }

  const AllFacts& all_;
  const std::function<void(const Suspect&)>& sink_;
  std::vector<Suspect> found_;
  Batch one_;
  WordBuffer words_{WordBuffer::Positions::kKeep};
  DisclosureFinder disclosures_;
};

/// With the same columns and forms, and no conditions.
Reviews all_of(const Reviews& reviews) {
  const Filter* filter = reviews.source().filter();
  if (filter == nullptr) return reviews;
  const Selection& given = filter->given();
  return select_reviews(without_selection(reviews), {.date_column = given.date_column,
                                                     .date_order = given.date_order,
                                                     .rating_column = given.rating_column});
}

constexpr std::string_view kSuspectsWork = "looking for suspects";

}  // namespace

void for_each_sketch(const Reviews& reviews,
                     const std::function<void(const Suspect&, const Sketch&)>& visit,
                     const RunOptions& run) {
  WordBuffer words;
  for_each_row(reviews, {.needs_id = false}, run, [&](const Batch& batch, std::size_t review) {
    if (uncounted_by_text(batch, review) != Uncounted::kNo) return;
    words.clear();
    for (const std::string_view text : batch.texts_of(review)) words.append(text);
    words.split();
    const Sketch sketch = Sketch::of(words, 0, words.size());
    if (sketch.may_be_copy()) {
      visit({.row = batch.rows[review],
             .id = batch.ids[review],
             .quotation = start_of(batch, review)},
            sketch);
    }
  });
}

void suspects(const Reviews& reviews, const SuspectOptions& options,
              const std::function<void(const Suspect&)>& sink, const RunOptions& run) {
  make_rereadable(reviews, kSuspectsWork, run);
  Passes passes(reviews, {.count = 2}, run);
  const AllFacts all = find_reasons(all_of(reviews), options, passes.next().run);
  scan_with<SuspectQuoter>(reviews, {.needs_id = false, .ordered = true}, passes.next().run, all,
                           sink);
}

Reviews without_suspects(const Reviews& reviews, const SuspectOptions& options) {
  return leaving_out(reviews, suspect_rows(reviews, options));
}

std::shared_ptr<LeftOutRows> suspect_rows(const Reviews& reviews, const SuspectOptions& options,
                                          std::vector<SuspectMark>* marks) {
  return std::make_shared<LeftOutRows>([everything = all_of(reviews), options,
                                        marks](const RunOptions& run) {
    make_rereadable(everything, kSuspectsWork, run);
    const AllFacts all =
        find_reasons(everything, options, {.threads = run.threads, .on_progress = run.on_progress});
    std::vector<std::uint64_t> rows;
    if (marks != nullptr) marks->clear();
    for (std::size_t at = 0; at < all.reviews.size(); ++at) {
      if (all.reviews[at].reasons == 0) continue;
      rows.push_back(all.reviews[at].row);
      if (marks != nullptr) marks->push_back(all.mark_of(at));
    }
    return rows;
  });
}

std::vector<SuspectReason> SuspectMark::reasons() const {
  std::vector<SuspectReason> all;
  for (std::size_t reason = 0; reason < kSuspectReasonNames.size(); ++reason) {
    if ((reason_bits >> reason & 1) != 0) all.push_back(static_cast<SuspectReason>(reason));
  }
  return all;
}

}  // namespace plaudit
