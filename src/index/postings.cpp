#include "index/postings.h"

#include <algorithm>
#include <bit>

#include "plaudit/delta.h"

namespace plaudit::index {
namespace {

// Most counts are 1 or 2, but a few entities have a hundred times the reviews of the rest. So
// counts are packed in small groups, each with the bits that its largest needs.
constexpr std::size_t kGroup = 32;
constexpr std::uint64_t kMaxCountBits = 31;

void pack(std::span<const std::uint32_t> counts, Bytes& out) {
  const int width = std::bit_width(*std::max_element(counts.begin(), counts.end()) - 1);
  put_number(width, out);
  std::uint64_t pending = 0;
  int pending_bits = 0;
  for (const std::uint32_t count : counts) {
    pending |= std::uint64_t{count - 1} << pending_bits;
    for (pending_bits += width; pending_bits >= 8; pending_bits -= 8, pending >>= 8) {
      out.push_back(static_cast<std::uint8_t>(pending));
    }
  }
  if (pending_bits > 0) out.push_back(static_cast<std::uint8_t>(pending));
}

void unpack(ByteReader& in, std::span<std::uint32_t> counts) {
  const std::size_t width = in.number(kMaxCountBits);
  const std::uint8_t* packed = in.bytes((counts.size() * width + 7) / 8).data();
  const std::uint64_t mask = (std::uint64_t{1} << width) - 1;
  std::size_t bit = 0;
  for (std::uint32_t& count : counts) {
    std::uint64_t window = 0;
    std::memcpy(&window, packed + bit / 8, sizeof window);  // May reach into kPadding.
    count = static_cast<std::uint32_t>(window >> bit % 8 & mask) + 1;
    bit += width;
  }
}

}  // namespace

void encode_postings(const Postings& postings, Bytes& out) {
  const std::size_t size = postings.entities.size();
  out.clear();
  put_number(size, out);
  const std::size_t start = out.size();
  out.resize(start + delta::max_encoded_size(size));
  out.resize(start + delta::encode(postings.entities, std::nullopt, std::span(out).subspan(start)));
  for (std::size_t at = 0; at < size; at += kGroup) {
    pack(postings.counts.subspan(at, std::min(kGroup, size - at)), out);
  }
}

Postings PostingsDecoder::decode(ByteReader in, std::uint32_t entity_count) {
  const std::size_t size = in.count();
  const std::span entities = room_for(size, entities_);
  const delta::Decoded decoded = delta::decode(in.rest(), std::nullopt, entities);
  in.require(decoded.values == size, "postings end too early");
  in.bytes(decoded.bytes);
  std::uint32_t unknown = 0;
  for (const std::int32_t entity : entities) {
    unknown |= static_cast<std::uint32_t>(entity) >= entity_count ? 1 : 0;
  }
  in.require(unknown == 0, "postings name an unknown entity");

  const std::span counts = room_for(size, counts_);
  for (std::size_t at = 0; at < size; at += kGroup) {
    unpack(in, counts.subspan(at, std::min(kGroup, size - at)));
  }
  in.require_end();
  return {entities, counts};
}

}  // namespace plaudit::index
