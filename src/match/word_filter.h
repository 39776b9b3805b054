#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/scratch_array.h"
#include "match/hash_filter.h"
#include "match/matcher.h"
#include "match/prefix_filter.h"
#include "text/word_buffer.h"

namespace plaudit {

/// Rules out most words without a branch, so that the Matcher looks up few. It picks the strategy
/// that suits the terms. Its plain twin lets every word through.
class WordFilter {
 public:
  struct Scratch {
    ScratchArray<std::uint8_t> flags;
    ScratchArray<PrefixFilter::Block> blocks;
    ScratchArray<std::uint32_t> candidates;
  };

  struct Candidates {
    std::span<const std::uint32_t> positions;
    /// If set, HashFilter's flags for each word.
    const std::uint8_t* flags = nullptr;
  };

  explicit WordFilter(const Matcher& matcher);

  bool locates_candidates() const { return prefix_filter_.has_value(); }

  /// The result lives in `scratch`.
  Candidates candidates(const WordBuffer& words, Scratch& scratch) const;

 private:
  std::optional<PrefixFilter> prefix_filter_;
  std::optional<HashFilter> hash_filter_;
};

}  // namespace plaudit
