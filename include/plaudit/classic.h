#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plaudit/run.h"

/// The four reference problems; docs/classic.md gives their layouts. The in-memory form of
/// review-score is review_score() in screen.h, and that of the binary delta format is in delta.h.
namespace plaudit::classic {

enum class Splitting {
  kWords,    ///< By the word rules of every other command.
  kLiteral,  ///< Dots and commas are deleted, and only white space separates.
};

struct HotelReview {
  std::int64_t id = 0;
  std::string text;
};

/// The best `k` ids, at 3 points for each positive keyword in their reviews and -1 for each
/// negative one. Ties go to the smaller id. A keyword given twice counts once.
std::vector<std::int64_t> top_hotels(std::string_view positive, std::string_view negative,
                                     std::span<const HotelReview> reviews, std::uint64_t k,
                                     Splitting splitting = Splitting::kWords);

/// All the ids, by how often their reviews mention a keyword.
std::vector<std::int64_t> sort_hotels(std::string_view keywords,
                                      std::span<const HotelReview> reviews,
                                      Splitting splitting = Splitting::kWords);

/// The first value, then each difference, with -128 before one that is outside -127..127.
std::vector<std::int64_t> to_delta_tokens(std::span<const std::int32_t> values);
/// Throws if these are not the tokens of 32-bit values.
std::vector<std::int32_t> from_delta_tokens(std::span<const std::int64_t> tokens);

enum class Job {
  kTopHotels,
  kSortHotels,
  kReviewScore,
  kDeltaEncode,
  kDeltaDecode,
  kDeltaEncodeBinary,
  kDeltaDecodeBinary,
};

/// Reads a job's input from a file, or from standard input for "-", and gives the answer to `write`
/// in pieces. An error names its line. Memory does not grow with the number of reviews, hotels or
/// values: what does not fit goes to an unlinked temporary file. Runs on the calling thread.
void solve(Job job, const std::string& path, const std::function<void(std::string_view)>& write,
           Splitting splitting = Splitting::kWords, const RunOptions& run = {});

}  // namespace plaudit::classic
