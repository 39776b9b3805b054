#pragma once

#include <cstdint>
#include <vector>

namespace plaudit {

/// Where a Parquet file keeps a column of strings that is not nested, as its footer says.
struct StoredStrings {
  enum class Codec { kNone, kSnappy, kZstd };

  /// The column's pages in one row group.
  struct Chunk {
    std::uint64_t offset = 0;
    std::uint64_t stored_bytes = 0;
    std::uint64_t rows = 0;
    std::uint64_t unpacked_bytes = 0;
    Codec codec = Codec::kNone;
  };

  bool is_nullable = false;
  std::vector<Chunk> chunks;
};

}  // namespace plaudit
