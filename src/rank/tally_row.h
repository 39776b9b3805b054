#pragma once

#include <cstddef>
#include <cstdint>

#include "plaudit/scorer.h"

namespace plaudit {

/// Inside the library a Tally is a flat row of integers, with points in millionths.
enum TallyColumn : std::size_t { kTotal, kReviews, kHits, kWords, kFirstCategory };

[[noreturn]] void throw_sum_out_of_range();

inline void add_checked(std::int64_t& sum, std::int64_t amount) {
  std::int64_t result = 0;
  if (__builtin_add_overflow(sum, amount, &result)) throw_sum_out_of_range();
  sum = result;
}

Tally tally_from_row(const std::int64_t* row, std::size_t category_count);

}  // namespace plaudit
