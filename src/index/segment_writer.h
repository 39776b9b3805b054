#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "index/draft.h"
#include "index/segment_builder.h"

namespace plaudit::index {

/// Turns one thread's reviews into segments, as many as its memory makes it. No result depends on
/// which segment a review is in.
class SegmentWriter {
 public:
  /// Without `most_load`, it has a thread's share of the memory.
  explicit SegmentWriter(Draft& draft, std::optional<std::size_t> most_load = {});

  /// Returns how many words each review has.
  std::span<const std::uint32_t> add(const NewReviews& reviews);
  /// Adds the live reviews of an old segment, which is how segments are merged and purged.
  void add(const Segment& segment);

  void flush();

 private:
  SegmentBuilder& builder();
  void flush_if_full(std::size_t full_load);
  void add_words(PageReader& reader, const NewReviews& reviews,
                 std::span<const std::uint32_t> places, WordStore::OldWords& old);

  Draft& draft_;
  std::optional<std::size_t> most_load_;
  WordBuffer words_;
  std::unique_ptr<SegmentBuilder> builder_;
  std::vector<std::uint32_t> word_counts_;
};

}  // namespace plaudit::index
