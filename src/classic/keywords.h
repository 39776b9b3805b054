#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/string_table.h"
#include "classic/hotel_totals.h"
#include "match/text_matcher.h"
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

  void add(std::int64_t id, std::string_view review);
  HotelTotals&& finish();

 private:
  void count_block();

  Splitting splitting_;
  TextMatcher matcher_;
  std::vector<std::int64_t> weights_;
  WordBuffer words_;
  std::vector<std::int64_t> ids_;  // One for each text in words_.
  std::vector<std::string> literal_words_;
  MatchScratch scratch_;
  HotelTotals totals_;
};

}  // namespace plaudit::classic
