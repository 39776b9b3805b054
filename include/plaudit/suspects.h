#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plaudit/reviews.h"
#include "plaudit/run.h"

// Which reviews should not count? The reasons are facts to look into, and no proof of bad faith.
// docs/suspects.md has the rules.
namespace plaudit {

enum class SuspectReason {
  kCopy,       ///< It repeats an earlier review of any entity, whole or lightly reworded.
  kAutomated,  ///< A site wrote it.
  kPaid,       ///< It says that it was written for a free or cheaper product, or a column does.
  kBurst,      ///< It is one of far more of one side, in a few days, than its entity usually gets.
  kStars,      ///< Its rating and its text clearly disagree.
};

/// In the order of SuspectReason.
inline constexpr std::array<std::string_view, 5> kSuspectReasonNames = {"copy", "automated", "paid",
                                                                        "burst", "stars"};

struct SuspectOptions {
  /// A review takes up to 100 bytes, and more reviews than fit are refused. By default, half of the
  /// machine's memory.
  std::optional<std::uint64_t> memory_bytes;
};

struct Suspect {
  std::uint64_t row = 0;
  std::string_view id;
  std::vector<SuspectReason> reasons;
  std::uint64_t like = 0;  ///< For a copy, the earlier row. Otherwise 0.
  std::string quotation;   ///< The sentence that tells of payment, or else the review's start.
};

/// Calls `sink` for each review of the selection that has a reason, in input order. Reviews are
/// compared with all the others, selected or not.
void suspects(const Reviews& reviews, const SuspectOptions& options,
              const std::function<void(const Suspect&)>& sink, const RunOptions& run = {});

/// The same reviews and selection, less those. They are found when a job first needs them.
Reviews without_suspects(const Reviews& reviews, const SuspectOptions& options = {});

}  // namespace plaudit
