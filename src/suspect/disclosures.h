// Does a review say that it was written for a free or cheaper product? The wordings are in
// lexicons/disclosures.txt. "I was not paid for this review" and "free shipping" are not among
// them.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "problem/wordings.h"

namespace plaudit {

/// For one thread. Call start() for a block of words, and then find() for each review in order.
class DisclosureFinder {
 public:
  void start(const WordBuffer& words);
  /// The first among these words.
  std::optional<Match> find(const WordBuffer& words, std::uint32_t first, std::uint32_t end);

 private:
  MatchScratch key_scratch_;
  std::span<const Match> key_words_;  // The block's that are still to come.
  Wordings::Scratch scratch_;
  std::vector<Occurrence> found_;
};

}  // namespace plaudit
