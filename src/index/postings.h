#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "index/bytes.h"

namespace plaudit::index {

inline constexpr std::uint32_t kMaxListed = std::numeric_limits<std::int32_t>::max();

/// Appends numbers in the delta code, after their count.
void put_list(std::span<const std::int32_t> numbers, Bytes& out);
/// Replaces `numbers`, and checks that each is below `limit`.
void read_list(ByteReader& in, std::uint32_t limit, std::vector<std::int32_t>& numbers);

/// The entities that have a word, in ascending order, and how often each has it. The same form
/// holds the reviews that speak of a topic.
struct Postings {
  std::span<const std::int32_t> owners;
  std::span<const std::uint32_t> counts;
};

/// Replaces `out`.
void encode_postings(const Postings& postings, Bytes& out);

/// Decodes one list after another, for one thread.
class PostingsDecoder {
 public:
  /// The result is valid until the next call, and its owners are below `limit`.
  Postings decode(ByteReader in, std::uint32_t limit);

 private:
  std::vector<std::int32_t> owners_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace plaudit::index
