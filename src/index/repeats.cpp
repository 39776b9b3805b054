// Nothing is stored for this. A review's entity, day and number of words are cheap to read, and
// few reviews share those with one of another input. Only these have their words read. They are
// then sorted by identity, as many at a time as fit in memory.
// Tested against a plain count in tests/index/upkeep_test.cpp.
#include "index/repeats.h"

#include <algorithm>
#include <bit>
#include <mutex>
#include <tuple>

#include "index/identity.h"
#include "index/keys.h"
#include "index/tasks.h"
#include "select/calendar.h"

namespace plaudit::index {
namespace {

/// With no dates, "Great stay" in two files may be two reviews. They are one if the files overlap,
/// which shows in matches that are side by side, or that are one in so many of either's reviews.
constexpr std::uint64_t kReviewsPerOverlappingMatch = 10;

class RepeatFinder {
 public:
  RepeatFinder(Draft& draft, const RunOptions& run)
      : draft_(draft),
        inputs_(draft.manifest().inputs),
        tasks_(run, draft.threads(), 0),
        marks_(draft.segments().size()),
        matches_(inputs_.size()) {
    // A file in doubt is most likely an earlier or later export of the last one that is not.
    for (const InputInfo& input : inputs_) {
      if (input.date_order != DateOrder::kAuto) order_in_doubt_ = input.date_order;
    }
  }

  std::uint64_t run() {
    const std::uint64_t suspects = fill_slots();
    if (suspects == 0) return 0;
    // A vector that doubles holds both sizes for a moment, and the slots have their quarter.
    const std::uint64_t lots = 1 + 4 * suspects * sizeof(Suspect) / draft_.free_bytes();
    for (std::uint64_t lot = 0; lot < lots; ++lot) mark_repeats(read_suspects(lot, lots));
    return drop_marked();
  }

 private:
  enum Mark : std::uint8_t { kNew, kRepeat, kUndatedRepeat };

  /// By a hash of the entity, the day and the number of words.
  struct Slot {
    std::uint32_t input = 0;  ///< The first new one that had such a review, from 1.
    std::uint32_t reviews : 31 = 0;
    std::uint32_t is_shared : 1 = 0;  ///< Another input had one too.
  };

  struct Suspect {
    std::uint64_t identity;
    std::uint32_t input;
    std::uint32_t segment;
    std::uint64_t row;
    std::uint32_t review;
    Mark if_repeated;  ///< kNew for one that stays in any case.
  };

  /// How many of an input's reviews matched.
  struct Matches {
    std::uint64_t count = 0;
    std::uint64_t side_by_side = 0;
    bool was_repeated = false;
  };

  /// Calls `visit(reader, page, place, slot)` for each live review.
  template <class Visit>
  void for_each_review(std::size_t at, Visit visit) {
    const Segment segment = draft_.open(at);
    FactReader reader(segment);
    for (const Page& page : segment.pages()) {
      const DateOrder order = inputs_[page.input].date_order;
      reader.open(page, order == DateOrder::kAuto ? order_in_doubt_ : order);
      const PageHeads& heads = reader.page().heads();
      for (const std::uint32_t place : reader.live_places()) {
        const std::uint64_t entity = heads.entities[place];
        const std::uint64_t hash =
            chained(reader.day(place), entity << 32 | heads.word_counts[place]);
        visit(reader, page, place, hash & (slots_.size() - 1));
      }
    }
  }

  /// Returns how many reviews are in slots that inputs share.
  std::uint64_t fill_slots() {
    constexpr std::size_t kSlotsPerReview = 16;
    const std::span<const SegmentInfo> segments = draft_.segments();
    const std::size_t first_new = draft_.first_new_segment();
    std::size_t wanted = 1;
    for (std::size_t at = first_new; at < segments.size(); ++at) {
      wanted += kSlotsPerReview * segments[at].reviews;
      marks_[at].resize(segments[at].reviews);
    }
    slots_.resize(std::bit_floor(std::min(wanted, 1 + draft_.free_bytes() / 4 / sizeof(Slot))));
    // The new segments come first, so that an old review only counts where there is a new one.
    for (std::size_t at = segments.size(); at-- > 0;) {
      for_each_review(at, [&](FactReader&, const Page& page, std::uint32_t, std::size_t number) {
        Slot& slot = slots_[number];
        if (slot.input == 0 && at < first_new) return;
        if (slot.input == 0) slot.input = page.input + 1;
        if (slot.input != page.input + 1) slot.is_shared = 1;
        ++slot.reviews;
      });
      tasks_.advance(0, 0);
    }
    std::uint64_t suspects = 0;
    for (const Slot slot : slots_) suspects += slot.is_shared != 0 ? slot.reviews : 0;
    return suspects;
  }

  std::vector<Suspect> read_suspects(std::uint64_t lot, std::uint64_t lots) {
    std::vector<Suspect> suspects;
    std::mutex mutex;
    tasks_.run(marks_.size(), [&](unsigned thread, std::size_t at) {
      for_each_review(
          at, [&](FactReader& reader, const Page& page, std::uint32_t place, std::size_t slot) {
            if (slots_[slot].is_shared == 0 || slot % lots != lot) return;
            const ReviewFacts facts = reader.facts(place);
            const bool stays = marks_[at].empty() ||
                               !trusted_key(facts.cells[kKeyCell], inputs_[page.input]).empty();
            const Mark mark = facts.day == kNoDay ? kUndatedRepeat : kRepeat;
            const Suspect suspect{facts.identity(),
                                  page.input,
                                  static_cast<std::uint32_t>(at),
                                  reader.page().row(place),
                                  page.first_review + place,
                                  stays ? kNew : mark};
            const std::lock_guard lock(mutex);
            suspects.push_back(suspect);
          });
      tasks_.advance(thread, 0);
    });
    return suspects;
  }

  void mark_repeats(std::vector<Suspect> suspects) {
    std::ranges::sort(suspects, {},
                      [](const Suspect& one) { return std::tie(one.identity, one.row); });
    std::uint64_t kept = 0;       // Of this identity, so far.
    std::uint64_t unmatched = 0;  // Of those that earlier inputs kept.
    for (std::size_t at = 0, first = 0; at < suspects.size(); ++at) {
      const Suspect& own = suspects[at];
      if (own.identity != suspects[first].identity) {
        first = at;
        kept = 0;
      }
      if (at == first || own.input != suspects[at - 1].input) unmatched = kept;
      if (own.if_repeated == kNew || unmatched == 0) {
        ++kept;
        continue;
      }
      --unmatched;
      marks_[own.segment][own.review] = own.if_repeated;
      matches_[suspects[first].input].was_repeated = true;
    }
  }

  /// Calls `visit(page, marks)` for each page of a new segment.
  template <class Visit>
  void for_each_new_page(const Segment& segment, std::size_t at, Visit visit) const {
    for (const Page& page : segment.pages()) {
      visit(page, std::span(marks_[at]).subspan(page.first_review, page.size));
    }
  }

  /// By input: whether its undated matches are more than chance.
  std::vector<bool> find_overlaps() {
    for (std::size_t at = draft_.first_new_segment(); at < marks_.size(); ++at) {
      for_each_new_page(draft_.open(at), at, [&](const Page& page, std::span<const Mark> marks) {
        for (std::size_t place = 0; place < marks.size(); ++place) {
          if (marks[place] == kNew) continue;
          ++matches_[page.input].count;
          matches_[page.input].side_by_side += place > 0 && marks[place - 1] != kNew ? 1 : 0;
        }
      });
    }
    std::vector<bool> overlaps;
    std::uint64_t earlier = 0;
    for (std::size_t input = 0; input < inputs_.size(); ++input) {
      const auto [count, side_by_side, was_repeated] = matches_[input];
      overlaps.push_back(2 * side_by_side >= count ||
                         kReviewsPerOverlappingMatch * count >=
                             std::min(inputs_[input].reviews, earlier));
      if (was_repeated) earlier += inputs_[input].reviews;
    }
    return overlaps;
  }

  std::uint64_t drop_marked() {
    const std::vector<bool> overlaps = find_overlaps();
    std::uint64_t dropped = 0;
    for (std::size_t at = draft_.first_new_segment(); at < marks_.size(); ++at) {
      const Segment segment = draft_.open(at);
      std::vector<std::int32_t> reviews;
      for_each_new_page(segment, at, [&](const Page& page, std::span<const Mark> marks) {
        for (std::uint32_t place = 0; place < page.size; ++place) {
          if (marks[place] == kRepeat || (marks[place] == kUndatedRepeat && overlaps[page.input])) {
            reviews.push_back(static_cast<std::int32_t>(page.first_review + place));
          }
        }
      });
      draft_.mark_dead(segment, reviews);
      dropped += reviews.size();
    }
    return dropped;
  }

  Draft& draft_;
  const std::vector<InputInfo>& inputs_;
  Tasks tasks_;
  DateOrder order_in_doubt_ = DateOrder::kDayFirst;
  std::vector<Slot> slots_;
  std::vector<std::vector<Mark>> marks_;  // By segment and review; empty for an old segment.
  std::vector<Matches> matches_;          // By input.
};

}  // namespace

std::uint64_t drop_repeats(Draft& draft, const RunOptions& run) {
  if (draft.manifest().inputs.size() < 2) return 0;
  return RepeatFinder(draft, run).run();
}

}  // namespace plaudit::index
