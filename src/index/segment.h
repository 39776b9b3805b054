#pragma once

#include <cstdint>
#include <vector>

#include "index/dictionary.h"
#include "index/manifest.h"
#include "index/pieces.h"
#include "index/stream_block.h"

namespace plaudit::index {

/// An open segment: an immutable file with the words of some reviews. Safe to share between
/// threads.
class Segment {
 public:
  Segment(const Folder& folder, const SegmentInfo& info, std::uint32_t entity_count,
          Checksums checksums);
  Segment(const Segment&) = delete;
  Segment& operator=(const Segment&) = delete;

  const PieceReader& file() const { return file_; }
  const Dictionary& dictionary() const { return dictionary_; }

  /// Where the stream's blocks are.
  std::vector<Piece> read_block_list() const;
  /// `block` refers to `buffer`.
  void read_block(const Piece& piece, Bytes& buffer, StreamBlock& block) const;

 private:
  PieceReader file_;
  std::uint32_t entity_count_;
  Bytes directory_buffer_;
  ByteReader directory_;
  Piece block_list_;
  Dictionary dictionary_;
};

}  // namespace plaudit::index
