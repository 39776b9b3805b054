// The sieve's vector pass. Highway compiles this once for each target, hence the guard that
// toggles.
#if defined(PLAUDIT_SIEVE_MARKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAUDIT_SIEVE_MARKS_INL_H
#undef PLAUDIT_SIEVE_MARKS_INL_H
#else
#define PLAUDIT_SIEVE_MARKS_INL_H
#endif

#include <cstdint>
#include <span>
#include <string_view>

#include "base/bit_masks-inl.h"
#include "base/kernel.h"
#include "match/sieve_tables.h"
#include "text/padded_texts.h"

#if HWY_TARGET != HWY_SCALAR  // One lane cannot hold a look-up table.

HWY_BEFORE_NAMESPACE();
namespace plaudit::HWY_NAMESPACE {

using Reach = SieveTables::Reach;
using ByteTables = SieveTables::Bytes;
using Bytes = hn::Vec<ByteTag>;
using Flags = hn::Mask<ByteTag>;

/// As signed numbers.
HWY_INLINE Flags is_above(Bytes bytes, Bytes limits) {
  const hn::RebindToSigned<ByteTag> tag;
  return hn::RebindMask(ByteTag(), hn::Gt(hn::BitCast(tag, bytes), hn::BitCast(tag, limits)));
}

HWY_INLINE Bytes all(std::uint8_t byte) { return hn::Set(ByteTag(), byte); }
HWY_INLINE Bytes load_table(const SieveTables::Table& table) {
  return hn::LoadDup128(ByteTag(), table.data());
}
HWY_INLINE Bytes look_up(const SieveTables::Table& table, Bytes bytes) {
  return hn::TableLookupBytes(load_table(table), hn::And(bytes, all(0x0F)));
}

/// Is 0 after a small letter, where no ASCII word starts.
HWY_INLINE Bytes may_start_word(const char* first) {
  return hn::SaturatedSub(hn::Sub(load_bytes(first - 1), all('a')), all('z' - 'a'));
}

HWY_INLINE Flags is_steady_ascii(Bytes bytes) { return is_above(hn::Xor(bytes, all('#')), all(0)); }

/// Beyond the row, the top bit is set.
HWY_INLINE Bytes index_in_row(const ByteTables& tables, const char* first) {
  return hn::SaturatedAdd(hn::Xor(load_bytes(first), all(tables.row)), all(0x70));
}

/// U+3000 to U+300F and U+FF00 to U+FF0F, which have the usual marks of Chinese and Japanese. They
/// fold to no letter but themselves. The row must be that of Han.
HWY_INLINE Flags starts_wide_punctuation(const ByteTables& tables, const char* first) {
  alignas(16) static constexpr SieveTables::Table kSeconds = {0, 0, 0, 0x80, 0, 0, 0, 0,
                                                              0, 0, 0, 0,    0, 0, 0, 0xBC};
  const Bytes second = by_low_nibble_or_0(load_table(kSeconds), index_in_row(tables, first));
  return hn::And(hn::Eq(second, load_bytes(first + 1)), is_above(all(0x90), load_bytes(first + 2)));
}

HWY_INLINE Flags starts_steady_in_row(const ByteTables& tables, const char* first) {
  const Bytes index = index_in_row(tables, first);
  const Bytes offset =
      hn::Sub(load_bytes(first + 1), by_low_nibble_or_0(load_table(tables.first_steady), index));
  const Bytes count = by_low_nibble_or_0(load_table(tables.steady_count), index);
  return is_above(hn::SaturatedSub(count, offset), all(0));
}

HWY_INLINE Flags starts_steady_in_page(const ByteTables& tables, const char* first) {
  const Bytes second = hn::Xor(load_bytes(first + 1), all(tables.page_start[1]));
  const Bytes third = load_bytes(first + 2);
  const Bytes elsewhere =
      hn::Or(hn::Xor(load_bytes(first), all(tables.page_start[0])), hn::And(second, all(0xFC)));
  const Bytes high = hn::Or(hn::ShiftLeft<2>(second), hn::And(hn::ShiftRight<4>(third), all(3)));
  const Bytes unsteady =
      hn::And(look_up(tables.unsteady_by_high, high), look_up(tables.unsteady_by_low, third));
  return hn::Eq(hn::Or(elsewhere, unsteady), all(0));
}

template <Reach kReach>
HWY_INLINE Flags starts_steady_character(const ByteTables& tables, const char* first) {
  const Flags in_row = starts_steady_in_row(tables, first);
  return kReach == Reach::kPage ? hn::Or(in_row, starts_steady_in_page(tables, first)) : in_row;
}

/// load_bytes(first + kPlace). A vector as wide as a cache line nearly always straddles two, so it
/// is quicker to cut the vectors for all places out of the same two loads.
template <int kPlace>
HWY_INLINE Bytes load_at_place(const char* first) {
  if constexpr (hn::MaxLanes(ByteTag()) < kKernelBlock) {
    return load_bytes(first + kPlace);
  } else {
    return hn::CombineShiftRightBytes<kPlace + 1>(ByteTag(), load_bytes(first + 15),
                                                  load_bytes(first - 1));
  }
}

/// The bytes that do not matter.
HWY_INLINE Flags dull_for_ascii(const ByteTables& tables, const char* first) {
  static_assert(SieveTables::kAsciiPrefix == 4);
  const auto refusing_at = [&](std::size_t place, Bytes bytes) HWY_ATTR {
    return by_low_nibble(load_table(tables.refusing[place]), bytes);
  };
  const Bytes own = load_at_place<0>(first);
  const Bytes refusing = hn::Or(
      hn::Or(refusing_at(0, own), refusing_at(1, load_at_place<1>(first))),
      hn::Or(refusing_at(2, load_at_place<2>(first)), refusing_at(3, load_at_place<3>(first))));
  // One comparison for both tests, since processors have fewer units that compare.
  const Bytes passing = hn::Min(hn::Not(refusing), may_start_word(first));
  return hn::And(hn::Eq(passing, all(0)), is_steady_ascii(own));
}

template <Reach kReach, bool kLone>
HWY_INLINE Flags dull_for_wide(const ByteTables& tables, const char* first) {
  const auto refusing_at = [&](std::size_t place) HWY_ATTR {
    return look_up(tables.refusing[place], load_bytes(first + place));
  };
  Bytes later = hn::Or(hn::Or(refusing_at(3), refusing_at(4)), refusing_at(5));
  Flags is_steady = starts_steady_character<kReach>(tables, first);
  if (kLone) {
    is_steady = hn::Or(is_steady, starts_wide_punctuation(tables, first));
    // Anything may part a lone letter from the next word.
    later = hn::IfThenElse(starts_steady_character<kReach>(tables, first + 3), later,
                           hn::AndNot(all(tables.lone_buckets), later));
  }
  const Flags is_refused = hn::Eq(
      hn::Or(hn::Or(refusing_at(0), refusing_at(1)), hn::Or(refusing_at(2), later)), all(0xFF));
  const Flags dull_ascii = hn::And(hn::Or(is_refused, hn::Eq(may_start_word(first), all(0))),
                                   is_steady_ascii(load_bytes(first)));
  const Flags goes_on = is_above(all(0xC0), load_bytes(first));
  return hn::Or(hn::Or(dull_ascii, goes_on), hn::And(is_refused, is_steady));
}

/// Sets a bit for each byte that may start a term, is not steady, or is the "#" of a reference.
/// Each of the padded texts starts a block. Returns how many blocks there are. `kLone` is for
/// terms of lone letters in the row of Han; in any other row each of those is marked anyway.
template <Reach kReach, bool kLone>
HWY_NOINLINE std::size_t mark_texts(const ByteTables& shared_tables,
                                    std::span<const std::string_view> texts, std::uint64_t* marks,
                                    std::uint64_t* block_places) {
  const ByteTables tables = shared_tables;  // So that they stay in registers.
  std::size_t block = 0;
  for (std::size_t number = 0; number < texts.size(); ++number) {
    const std::string_view text = texts[number];
    const std::size_t first_block = block;
    const char* bytes = text.data();
    std::uint64_t place = number << 32;
    for (; bytes <= text.data() + text.size(); bytes += kKernelBlock, place += kKernelBlock) {
      std::uint64_t dull = 0;
      for (std::size_t lane = 0; lane < kKernelBlock; lane += hn::Lanes(ByteTag())) {
        const Flags flags = kReach == Reach::kAscii
                                ? dull_for_ascii(tables, bytes + lane)
                                : dull_for_wide<kReach, kLone>(tables, bytes + lane);
        dull |= lane_bits(flags) << lane;
      }
      marks[block] = ~dull;
      block_places[block++] = place;
      fetch_ahead(bytes);
    }
    // What lies around the text has no say.
    const char before = *(text.data() - 1);
    marks[first_block] |= before >= 'a' && before <= 'z' ? 1 : 0;
    marks[block - 1] &= (std::uint64_t{1} << text.size() % kKernelBlock) - 1;
  }
  return block;
}

}  // namespace plaudit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
#endif
