#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "evidence/entity_scan.h"
#include "evidence/quotation.h"
#include "plaudit/explain.h"
#include "rank/compiled_lexicon.h"

namespace plaudit {

/// What one entity's reviews hold, term by term. The order in which they arrive changes nothing.
class TermCollector {
 public:
  /// Explains one column of a tally row. If that is a category, terms that give it nothing are
  /// left out.
  TermCollector(const CompiledLexicon& lexicon, std::size_t points_column);

  void count(const MatchedReview& review);
  /// Offers the review to the samples of the terms counted so far, which hold `sample_size` each.
  void sample(const MatchedReview& review, std::size_t sample_size);

  /// Forgets all but the `most` strongest terms of each sign. Their points stay in the sums.
  void keep_strongest(std::size_t most);

  /// Only the `most_quoted` strongest terms of each sign get their quotations.
  Explanation explanation(std::string_view id, std::size_t most_quoted = SIZE_MAX) const;

 private:
  /// A term's number, doubled, plus 1 for its flipped hits. Denied hits have the top bit.
  using Key = std::uint32_t;

  struct Line {
    Key key;
    std::int64_t count;
    Points points;
  };

  struct Reservoir {
    std::vector<UncutQuotation> heap;  ///< The next to be replaced is on top.
    std::uint64_t last_row = 0;        ///< Only a review's first hit of a term is quoted.
  };

  std::vector<Line> strongest_first() const;

  const CompiledLexicon& lexicon_;
  std::size_t points_column_;
  std::vector<std::int64_t> tally_row_;
  std::unordered_map<Key, std::int64_t> counts_;
  std::unordered_map<Key, Reservoir> samples_;
};

}  // namespace plaudit
