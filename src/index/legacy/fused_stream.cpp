#include "index/legacy/fused_stream.h"

#include <utility>

namespace plaudit::index::legacy {

FusedStream::FusedStream(const Segment& segment) : segment_(segment) {
  Bytes buffer;
  ByteReader in = segment.file().read(segment.contents(), buffer);
  while (!in.at_end()) blocks_.push_back(in.extent());
}

void FusedStream::copy_to(WordStore& words) const {
  WordStore::OldWords old(segment_);
  for (std::size_t share = 0; share < shares(); ++share) {
    read(share, [&](const StreamBlock& block) {
      for (std::uint32_t first = 0; const Run& run : block.runs()) {
        words.add(run.owner, old, block, std::exchange(first, run.end), run.end);
      }
    });
  }
}

Extent FusedStream::write(const WordStore& words, ExtentWriter& file) {
  // A decoded block fits in the second-level cache, beside a query's tables.
  constexpr std::size_t kBlockWords = 16384;
  Bytes block_list;
  StreamBlockWriter block;
  const auto end_block = [&] { put_extent(file.write(block.finish()), block_list); };
  for (const WordStore::Stretch& stretch : words.stretches()) {
    for (std::span rest = stretch.words(); !rest.empty();) {
      std::size_t taken = std::min(rest.size(), kBlockWords - block.size());
      while (taken < rest.size() && !rest[taken].starts_clause()) ++taken;
      block.add(stretch.entity, rest.first(taken));
      rest = rest.subspan(taken);
      if (block.size() >= kBlockWords) end_block();
    }
  }
  if (block.size() != 0) end_block();
  return file.write(block_list);
}

}  // namespace plaudit::index::legacy
