#pragma once

#include <cstdint>
#include <span>

#include "index/reader.h"
#include "rank/compiled_lexicon.h"

namespace plaudit::index {

/// Where the hits of each review are added up.
struct Slots {
  std::uint32_t count = 0;
  /// By row number, with `count` for a review that is left out. If empty, a slot is an entity.
  std::span<const std::uint32_t> by_row;
  bool counts_words = false;  ///< Only with `by_row`.
};

/// The lexicon's hits and points, from words alone, in a row for each slot.
TallyRows count_hits(const IndexReader& index, const CompiledLexicon& lexicon, const Slots& slots,
                     const RunOptions& run);

}  // namespace plaudit::index
