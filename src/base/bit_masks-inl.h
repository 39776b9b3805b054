// Bytes to bit masks, and bit masks to positions. Highway compiles this once for each target, hence
// the guard that toggles.
#if defined(PLAUDIT_BIT_MASKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAUDIT_BIT_MASKS_INL_H
#undef PLAUDIT_BIT_MASKS_INL_H
#else
#define PLAUDIT_BIT_MASKS_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

HWY_BEFORE_NAMESPACE();
namespace plaudit::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::CappedTag<std::uint8_t, 64>;

/// Bit n is lane n.
template <class Tag = ByteTag>
HWY_INLINE std::uint64_t lane_bits(hn::Mask<Tag> mask, Tag tag = {}) {
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(tag, mask, bytes);
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes, (hn::MaxLanes(Tag()) + 7) / 8);
  return bits;
}

HWY_INLINE hn::Vec<ByteTag> load_bytes(const char* bytes) {
  return hn::LoadU(ByteTag(), reinterpret_cast<const std::uint8_t*>(bytes));
}

/// Looks up each byte's low four bits. For a byte that is not ASCII the result may be 0 instead.
template <class Vector>
HWY_INLINE Vector by_low_nibble(Vector table, Vector bytes) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3  // Its shuffle ignores bits 4 to 6 by itself.
  return hn::TableLookupBytes(table, bytes);
#else
  return hn::TableLookupBytes(table, hn::And(bytes, hn::Set(hn::DFromV<Vector>(), 0x0F)));
#endif
}

/// The same, but the result is sure to be 0 for such a byte.
template <class Vector>
HWY_INLINE Vector by_low_nibble_or_0(Vector table, Vector bytes) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3
  return hn::TableLookupBytes(table, bytes);
#else
  return hn::TableLookupBytesOr0(table, hn::And(bytes, hn::Set(ByteTag(), 0x8F)));
#endif
}

/// Bit n says whether bytes[n] is above `limit`, for 64 bytes.
HWY_INLINE std::uint64_t bytes_above(const std::uint8_t* bytes, std::uint8_t limit) {
  const ByteTag tag;
  std::uint64_t at_most = 0;
  for (std::size_t at = 0; at < 64; at += hn::Lanes(tag)) {
    const auto excess = hn::SaturatedSub(hn::LoadU(tag, bytes + at), hn::Set(tag, limit));
    at_most |= lane_bits(hn::Eq(excess, hn::Zero(tag))) << at;
  }
  return ~at_most;
}

/// Bit i is set if byte i of the block is `byte`.
HWY_INLINE std::uint64_t find_in_block(const char* block, char byte) {
  std::uint64_t found = 0;
  for (std::size_t lane = 0; lane < 64; lane += hn::Lanes(ByteTag())) {
    found |= lane_bits(hn::Eq(load_bytes(block + lane), hn::Set(ByteTag(), byte))) << lane;
  }
  return found;
}

/// Bit n says whether words[n] is not zero, for 64 words.
HWY_INLINE std::uint64_t busy_words(const std::uint64_t* words) {
  const hn::CappedTag<std::uint64_t, 8> tag;
  std::uint64_t idle = 0;
#pragma GCC unroll 16
  for (std::size_t lane = 0; lane < 64; lane += hn::Lanes(tag)) {
    idle |= lane_bits(hn::Eq(hn::LoadU(tag, words + lane), hn::Zero(tag)), tag) << lane;
  }
  return ~idle;
}

/// For each byte value, the numbers of its set bits.
alignas(64) constexpr auto kSetBitsOf = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (std::size_t value = 0; value < table.size(); ++value) {
    std::size_t count = 0;
    for (std::uint8_t bit = 0; bit < 8; ++bit) {
      if ((value >> bit & 1) != 0) table[value][count++] = bit;
    }
  }
  return table;
}();

/// Writes `base + n` for each set bit n, and up to 16 entries of rubbish after them. A loop over
/// the bits would mispredict its end each time; this has no branch.
HWY_INLINE std::uint32_t* write_positions(std::uint64_t bits, std::uint32_t base,
                                          std::uint32_t* out) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3  // It packs lanes in one instruction.
  const hn::FixedTag<std::uint32_t, 16> wide;
  auto positions = hn::Iota(wide, 0) + hn::Set(wide, base);
#pragma GCC unroll 4
  for (int shift = 0; shift < 64; shift += 16) {
    const auto sixteen = static_cast<std::uint16_t>(bits >> shift);
    const auto is_set = hn::LoadMaskBits(wide, reinterpret_cast<const std::uint8_t*>(&sixteen));
    hn::StoreU(hn::Compress(positions, is_set), wide, out);
    out += hwy::PopCount(sixteen);
    positions += hn::Set(wide, 16);
  }
#else
  const hn::CappedTag<std::uint32_t, 8> wide;
  const hn::Rebind<std::uint8_t, decltype(wide)> narrow;
  auto offset = hn::Set(wide, base);
#pragma GCC unroll 8
  for (int shift = 0; shift < 64; shift += 8) {
    const std::uint64_t eight = bits >> shift & 0xFF;
    for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(wide)) {
      const auto set_bits = hn::PromoteTo(wide, hn::LoadU(narrow, &kSetBitsOf[eight][lane]));
      hn::StoreU(hn::Add(set_bits, offset), wide, out + lane);
    }
    out += hwy::PopCount(eight);
    offset = hn::Add(offset, hn::Set(wide, 8));
  }
#endif
  return out;
}

/// The same where few bits are set: kAtOnce at a time, whether or not there are so many.
template <int kAtOnce = 4, class Position>
HWY_INLINE Position* write_few_positions(std::uint64_t bits, std::type_identity_t<Position> base,
                                         Position* out) {
  Position* const end = out + hwy::PopCount(bits);
  do {
    for (int i = 0; i < kAtOnce; ++i) {
      out[i] = base + hwy::Num0BitsBelowLS1Bit_Nonzero64(bits | std::uint64_t{1} << 63);
      asm("" : "+r"(out));  // Or GCC gathers them in a vector, which takes twice as long.
      bits &= bits - 1;
    }
    out += kAtOnce;
  } while (bits != 0);
  return end;
}

/// Lists the blocks that have a mark. Up to 64 after the last are overwritten.
HWY_INLINE std::span<const std::uint32_t> find_busy_blocks(std::span<std::uint64_t> marks,
                                                           std::uint32_t* busy) {
  std::fill_n(marks.data() + marks.size(), 64, 0);
  std::uint32_t* end = busy;
  for (std::size_t first = 0; first < marks.size(); first += 64) {
    end = write_positions(busy_words(marks.data() + first), first, end);
  }
  return {busy, end};
}

}  // namespace plaudit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
