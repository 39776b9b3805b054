#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "input/batch.h"
#include "plaudit/learn.h"

namespace plaudit {

/// What has a rating: one review, or all the reviews of an entity in a table of ratings.
struct Example {
  std::vector<std::string> texts;  ///< One for each review, with its text columns as lines.
  std::vector<double> ratings;     ///< One for each rating column.
  std::uint32_t group = 0;
  std::uint32_t entity = 0;

  /// The texts, for the word splitter and the matcher.
  Batch batch() const;
};

/// The examples of one entity stand together.
using Examples = std::span<const Example>;

inline double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// One more than the highest group number.
std::size_t count_groups(Examples examples);

/// Fewer examples than this can be neither fitted nor judged.
inline constexpr std::size_t kMinExamples = 25;

struct ExampleSet {
  /// Entities and groups are numbered from 0, in order of appearance.
  std::vector<Example> examples;
  /// There were too few entities to hold some out, so each review counts as one.
  bool by_review = false;
};

/// Reads the reviews that have ratings. If they take more than `max_bytes`, keeps a half, a quarter
/// or less of them, chosen by a hash of the row number.
ExampleSet read_examples(const Reviews& reviews, const LearnOptions& options, const RunOptions& run,
                         std::size_t max_bytes = std::size_t{192} << 20);

}  // namespace plaudit
