#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/heartbeat.h"
#include "plaudit/reviews.h"
#include "plaudit/run.h"
#include "plaudit/scorer.h"
#include "select/calendar.h"
#include "select/uncounted.h"

namespace plaudit {

/// The texts with the lowest hashes that fit in so many bytes. They are the same whatever the order
/// or the split of the input, so the samples of threads and machines merge exactly.
struct TextSample {
  struct Text {
    std::string text;
    std::uint64_t copies = 0;
    Day first_day = kNoDay;  ///< If the plan `has_days`, and some copy has one.

    friend bool operator==(const Text&, const Text&) = default;
  };

  std::uint64_t most_bytes = 0;
  std::uint64_t bytes = 0;
  std::uint64_t ceiling = std::numeric_limits<std::uint64_t>::max();  ///< Above every hash in it.
  std::map<std::uint64_t, Text> by_hash;

  void offer(std::uint64_t hash, std::string_view text, std::uint64_t copies, Day day = kNoDay);
  void merge(const TextSample& other, const Heartbeat& heartbeat = {});

  friend bool operator==(const TextSample&, const TextSample&) = default;

 private:
  void drop_highest();
};

struct SamplePlan {
  /// Their reviews get a sample of their own, so that what is said only of them is not missed.
  std::vector<std::string> ids;
  std::uint64_t chosen_bytes = 0;
  std::uint64_t others_bytes = 0;
  bool has_days = false;
  Counting counting = Counting::kEveryRow;  ///< draw_sample() sets it.
};

struct ReviewSample {
  TextSample chosen;
  TextSample others;
  std::string advice;  ///< If no review has the one id that was asked for: which ids are like it.

  void merge(const ReviewSample& other, const Heartbeat& heartbeat = {});
};

/// Reads the text.
ReviewSample scan_sample(const Reviews& reviews, const SamplePlan& plan, const RunOptions& run);

/// The same by the source's shortcut, if it has one.
ReviewSample draw_sample(const Reviews& reviews, SamplePlan plan, const Scorer& scorer,
                         const RunOptions& run);

}  // namespace plaudit
