#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "index/bytes.h"

namespace plaudit::index {

/// The entities that have a word, in ascending order, and how often each has it.
struct Postings {
  std::span<const std::int32_t> entities;
  std::span<const std::uint32_t> counts;
};

/// Replaces `out`.
void encode_postings(const Postings& postings, Bytes& out);

/// Decodes one list after another, for one thread.
class PostingsDecoder {
 public:
  /// The result is valid until the next call, and its entities are below `entity_count`.
  Postings decode(ByteReader in, std::uint32_t entity_count);

 private:
  std::vector<std::int32_t> entities_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace plaudit::index
