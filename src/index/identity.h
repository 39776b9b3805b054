// What makes two reviews one, where no key says so: the entity, the day and the words. Words and
// not bytes, since an export may change its markup, and an index may keep no text. Two people can
// well write "Great stay" on one day, so a short review is also told by its time and its cells. A
// long one is not, since a count of helpful votes changes from export to export.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "index/segment.h"

namespace plaudit::index {

/// From this many words on, no two people write the same.
inline constexpr std::uint32_t kLongReviewWords = 10;

/// XXH3-64 of the text, seeded with the hash so far.
std::uint64_t chained(std::uint64_t hash, std::string_view text);
std::uint64_t chained(std::uint64_t hash, std::uint64_t number);

/// Hashes a review's folded words.
class WordsHasher {
 public:
  void add(std::string_view word) { joined_.append(word) += '\t'; }
  /// Also starts the next review.
  std::uint64_t take();

 private:
  std::string joined_;
};

struct ReviewFacts {
  std::string_view id;
  std::span<const std::string_view> cells;  ///< As in Cell.
  Day day = 0;                              ///< kNoDay if it has none.
  std::uint64_t words = 0;                  ///< From WordsHasher.
  std::uint32_t word_count = 0;

  bool is_long() const { return word_count >= kLongReviewWords; }
  /// Erasures store this, so it must never change.
  std::uint64_t identity(std::uint64_t salt = 0) const;
};

/// Reads the facts of a segment's reviews, for one thread.
class FactReader {
 public:
  explicit FactReader(const Segment& segment) : segment_(segment) {}

  /// The page's dates are read in `order`, which is not DateOrder::kAuto.
  void open(const Page& page, DateOrder order);

  /// Of the open page. These are cheap.
  PageReader& page() { return reader_; }
  std::span<const std::uint32_t> live_places() const { return places_; }
  Day day(std::uint32_t place) const { return days_[place]; }

  /// Places must come in ascending order. The result lasts until the next call.
  ReviewFacts facts(std::uint32_t place);

 private:
  const Segment& segment_;
  std::shared_ptr<const Spellings> spellings_;
  PageReader reader_;
  std::vector<std::uint32_t> places_;
  std::span<const Day> days_;
  std::span<const PageBlock> unread_blocks_;
  std::uint32_t block_end_ = 0;  // The place after the last review of `block_`.
  const StreamBlock* block_ = nullptr;
  std::vector<std::string_view> cells_;
  WordsHasher hasher_;
};

}  // namespace plaudit::index
