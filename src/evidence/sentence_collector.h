#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "plaudit/explain.h"
#include "rank/review_reader.h"

namespace plaudit {

/// The sentences that raise and lower one entity's approval most: the strongest, in the reviews
/// that lean furthest their way. The order in which the reviews arrive changes nothing.
class SentenceCollector {
 public:
  /// Keeps `most` of each side. With `marks_things`, a remark is a mention and not a clause.
  SentenceCollector(std::size_t most, bool marks_things)
      : most_(most), marks_things_(marks_things) {}

  /// The review must list its remarks.
  void add(const Batch& batch, const ReadReview& review);

  Explanation explanation(std::string_view id) const;

 private:
  struct Candidate {
    int merit;
    SentenceEvidence sentence;
  };

  void offer(const Batch& batch, const ReadReview& review, int approval, bool raises);

  std::size_t most_;
  bool marks_things_;
  Tally tally_;
  std::array<std::vector<Candidate>, 2> best_;  // Those that lower and that raise, best first.
};

}  // namespace plaudit
