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

void put_list(std::span<const std::int32_t> numbers, Bytes& out) {
  put_number(numbers.size(), out);
  const std::size_t start = out.size();
  out.resize(start + delta::max_encoded_size(numbers.size()));
  out.resize(start + delta::encode(numbers, std::nullopt, std::span(out).subspan(start)));
}

void read_list(ByteReader& in, std::uint32_t limit, std::vector<std::int32_t>& numbers) {
  numbers.resize(in.count());
  const delta::Decoded decoded = delta::decode(in.rest(), std::nullopt, numbers);
  in.require(decoded.values == numbers.size(), "a list ends too early");
  in.bytes(decoded.bytes);
  std::uint32_t unknown = 0;
  for (const std::int32_t number : numbers) {
    unknown |= static_cast<std::uint32_t>(number) >= limit ? 1 : 0;
  }
  in.require(unknown == 0, "a list has a number that is out of range");
}

void encode_postings(const Postings& postings, Bytes& out) {
  const std::size_t size = postings.owners.size();
  out.clear();
  put_list(postings.owners, out);
  for (std::size_t at = 0; at < size; at += kGroup) {
    pack(postings.counts.subspan(at, std::min(kGroup, size - at)), out);
  }
}

Postings PostingsDecoder::decode(ByteReader in, std::uint32_t limit) {
  read_list(in, limit, owners_);
  const std::size_t size = owners_.size();
  const std::span counts = room_for(size, counts_);
  for (std::size_t at = 0; at < size; at += kGroup) {
    unpack(in, counts.subspan(at, std::min(kGroup, size - at)));
  }
  in.require_end();
  return {owners_, counts};
}

}  // namespace plaudit::index
