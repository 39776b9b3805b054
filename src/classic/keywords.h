#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/string_table.h"
#include "classic/hotel_totals.h"
#include "match/batch_matcher.h"
#include "plaudit/classic.h"
#include "text/word_buffer.h"

namespace plaudit::classic {

/// The distinct keywords of some lists, with their summed weights.
class Keywords {
 public:
  explicit Keywords(Splitting splitting) : splitting_(splitting) {}

  /// Returns a message for each keyword that cannot match, and so is left out.
  std::vector<std::string> add_list(std::string_view list, std::int64_t weight);

 private:
  friend class KeywordCounter;

  Splitting splitting_;
  StringTable keys_;
  std::vector<Term> terms_;
  std::vector<std::int64_t> weights_;
};

/// Adds up the keywords in reviews, by hotel.
class KeywordCounter {
 public:
  explicit KeywordCounter(Keywords keywords);

  /// The review must stay valid until count_waiting() or finish().
  void add(std::int64_t id, std::string_view review) {
    parts_.push_back({id, 0});
    waiting_.texts.emplace_back(review.data(), review.size());
    if (parts_.size() == kMostWaiting) count_waiting();
  }
  void count_waiting();
  HotelTotals&& finish();

 private:
  static constexpr std::size_t kMostWaiting = 1024;

  void count_literal_words();

  Splitting splitting_;
  TextMatcher matcher_;
  BatchMatcher batch_matcher_{matcher_, BatchMatcher::Counting::kMatches};
  std::vector<std::int64_t> weights_;
  Batch waiting_;
  std::vector<Hotel> parts_;  // One for each review that is waiting.
  HotelTotals totals_;

  // For Splitting::kLiteral.
  std::vector<std::string> literal_words_;
  WordBuffer words_;
  MatchScratch scratch_;
};

}  // namespace plaudit::classic
