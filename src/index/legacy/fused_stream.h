// A segment of format 1 has no pages. Its stream runs entity by entity, with each one's reviews
// fused, so Run::owner is an entity. Tested on the fixtures in tests/cli/test_index.py.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "index/segment.h"
#include "index/word_store.h"

namespace plaudit::index::legacy {

/// Safe to share between threads.
class FusedStream {
 public:
  explicit FusedStream(const Segment& segment);

  /// A share is the blocks that a thread takes at a time.
  std::size_t shares() const { return (blocks_.size() + kBlocksPerShare - 1) / kBlocksPerShare; }

  /// Calls `visit(block)` for each block of the share.
  template <class Visit>
  void read(std::size_t share, Visit&& visit) const {
    Bytes buffer;
    StreamBlock block;
    const std::size_t end = std::min(blocks_.size(), (share + 1) * kBlocksPerShare);
    for (std::size_t at = share * kBlocksPerShare; at < end; ++at) {
      block.decode(segment_.file().read(blocks_[at], buffer), segment_.dictionary().size(),
                   segment_.manifest().entities.size());
      visit(block);
    }
  }

  void copy_to(WordStore& words) const;

  /// The words must have been numbered. Returns what Segment::contents() is to be.
  static Extent write(const WordStore& words, ExtentWriter& file);

 private:
  static constexpr std::size_t kBlocksPerShare = 16;

  const Segment& segment_;
  std::vector<Extent> blocks_;
};

}  // namespace plaudit::index::legacy
