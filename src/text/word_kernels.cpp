#include "text/word_kernels.h"

#include "base/kernel.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "text/word_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "base/bit_masks-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace plaudit::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

// One lane cannot hold a look-up table. This target is never chosen: the plain twins run instead.
std::size_t fold_bytes(std::string_view /*text*/, bool /*wants_dashes*/,
                       CharacterFold::Table /*folds*/, char* /*out*/) {
  return 0;
}
std::size_t fold_han(const char* /*in*/, char* /*out*/) { return 0; }
std::size_t fold_hangul(const char* /*in*/, char* /*out*/) { return 0; }

#else

// A byte's class is kByLowNibble[low] & kByHighNibble[high]. Each bit is one rectangle of the ASCII
// chart, and the word bits are the high ones, so that one comparison finds them:
//
//    1  \n \v \f \r   high 0,    low A-D          8  0-9       high 3,    low 0-9
//    2  ! ( ) , .     high 2,    low 1 8 9 C E   16  A-O a-o   high 4 6,  low 1-F
//    4  : ; ?         high 3,    low A B F       32  P-Z p-z   high 5 7,  low 0-A
alignas(16) constexpr std::uint8_t kByLowNibble[16] = {40, 58, 56, 56, 56, 56, 56, 56,
                                                       58, 58, 53, 21, 19, 17, 18, 20};
alignas(16) constexpr std::uint8_t kByHighNibble[16] = {1, 0, 2, 12, 16, 32, 16, 32};

// The ASCII bytes that need care differ in their low nibble, so a byte is one of them if, in lower
// case, it equals its entry here. The second row is for callers that want dashes.
alignas(16) constexpr std::uint8_t kNeedsCare[2][16] = {
    {'`', 0, 0, 0, 't', 0, '&', '\'', 0, 0, 0, 0, '<'},
    {'`', 0, 0, 0, 't', 0, '&', '\'', 0, 0, 0, 0, '<', '-'}};

// Some neighbours make such a byte ordinary, and taking their bit from its entry spoils that. A
// letter after a hyphen or beside a "t" has bit 0x40, which spaces and most punctuation lack. An
// odd byte after an apostrophe, as in "it's" and "I'm", is neither "n" nor "t".
alignas(16) constexpr std::uint8_t kSpoilingBit[16] = {0, 0, 0, 0, 0x40, 0, 0,
                                                       1, 0, 0, 0, 0,    0, 0x40};

/// Folds the ASCII of a block, and returns a bit for each byte that needs care.
HWY_INLINE std::uint64_t fold_block(hn::Vec<ByteTag> needs_care, const char* in, char* out) {
  const ByteTag tag;
  const hn::RebindToSigned<ByteTag> signed_tag;
  std::uint64_t care = 0;
  for (std::size_t lane = 0; lane < kKernelBlock; lane += hn::Lanes(tag)) {
    const auto bytes = load_bytes(in + lane);
    const auto classes =
        hn::And(by_low_nibble(hn::LoadDup128(tag, kByLowNibble), bytes),
                hn::TableLookupBytes(hn::LoadDup128(tag, kByHighNibble), hn::ShiftRight<4>(bytes)));

    // Digits have the lower-case bit already.
    const auto in_word = hn::Gt(hn::BitCast(signed_tag, classes), hn::Set(signed_tag, 7));
    const auto small = hn::Or(bytes, hn::Set(tag, 0x20));
    const auto lowered = hn::IfThenElseZero(hn::RebindMask(tag, in_word), small);
    hn::StoreU(hn::Max(lowered, hn::Min(classes, hn::Set(tag, kClauseEndByte))), tag,
               reinterpret_cast<std::uint8_t*>(out + lane));

    const auto neighbours =
        hn::Or(hn::And(load_bytes(in + lane - 1), lowered), load_bytes(in + lane + 1));
    const auto spoiler =
        hn::And(neighbours, by_low_nibble(hn::LoadDup128(tag, kSpoilingBit), bytes));
    const auto entry = hn::Sub(by_low_nibble(needs_care, bytes), spoiler);
    const auto not_ascii = hn::Lt(hn::BitCast(signed_tag, bytes), hn::Zero(signed_tag));
    care |= lane_bits(hn::Or(hn::Eq(entry, small), hn::RebindMask(tag, not_ascii))) << lane;
  }
  return care;
}

std::size_t fold_bytes(std::string_view text, bool wants_dashes, CharacterFold::Table folds,
                       char* out) {
  const auto needs_care = hn::LoadDup128(ByteTag(), kNeedsCare[wants_dashes ? 1 : 0]);
  const char* const in = text.data();
  for (std::size_t block = 0; block < text.size(); block += kKernelBlock) {
    std::uint64_t care = fold_block(needs_care, in + block, out + block);
    if (HWY_LIKELY(care == 0)) continue;
    std::size_t at = 0;
    do {
      at = block + hwy::Num0BitsBelowLS1Bit_Nonzero64(care);
      const CharacterFold fold = folds[two_byte_code(load_eight_bytes(in + at))];
      if (!fold.keeps_two_bytes()) return at;
      fold.write_two_bytes(out + at);
      care &= care - 1;
      care &= care - 1;
    } while (care != 0);
    block += at + 1 == block + kKernelBlock ? 1 : 0;
  }
  return text.size();
}

/// Takes more characters than most clauses have, so that no branch depends on their number.
std::size_t fold_han(const char* in, char* out) {
  constexpr std::size_t kCharacters = 16;
  alignas(16) static constexpr std::uint8_t kAfterGaps[16] = {0x80, 0, 1, 2, 0x80, 3, 4,  5,
                                                              0x80, 6, 7, 8, 0x80, 9, 10, 11};
  const hn::Full128<std::uint8_t> tag;
  const hn::Full128<std::int32_t> codes;
  alignas(16) static constexpr std::uint8_t kInOrder[16] = {2, 1, 0, 0x80, 5,  4,  3, 0x80,
                                                            8, 7, 6, 0x80, 11, 10, 9, 0x80};
  std::uint64_t is_han = 0;
#pragma GCC unroll 4
  for (std::size_t first = 0; first < kCharacters; first += 4) {
    const auto bytes = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(in + 3 * first));
    hn::StoreU(hn::TableLookupBytesOr0(bytes, hn::Load(tag, kAfterGaps)), tag,
               reinterpret_cast<std::uint8_t*>(out + 4 * first));
    const auto in_order =
        hn::BitCast(codes, hn::TableLookupBytesOr0(bytes, hn::Load(tag, kInOrder)));
    const auto is_in_range = hn::And(hn::Gt(in_order, hn::Set(codes, 0xE4B87F)),
                                     hn::Lt(in_order, hn::Set(codes, 0xEA0000)));
    const auto goes_on = hn::Eq(hn::And(in_order, hn::Set(codes, 0xC0C0)), hn::Set(codes, 0x8080));
    is_han |= lane_bits(hn::And(is_in_range, goes_on), codes) << first;
  }
  return 3 * hwy::Num0BitsBelowLS1Bit_Nonzero64(~is_han);
}

std::size_t fold_hangul(const char* in, char* out) {
  const ByteTag tag;
  std::uint64_t syllables = 0;
  std::uint64_t gaps = 0;
  for (std::size_t lane = 0; lane < kKernelBlock; lane += hn::Lanes(tag)) {
    const auto is_in = [&](std::size_t ahead, std::uint8_t first, std::uint8_t last) HWY_ATTR {
      const auto offset = hn::Sub(load_bytes(in + lane + ahead), hn::Set(tag, first));
      return hn::Eq(hn::SaturatedSub(offset, hn::Set(tag, last - first)), hn::Zero(tag));
    };
    const auto bytes = load_bytes(in + lane);
    const auto is = [&](std::uint8_t byte) HWY_ATTR { return hn::Eq(bytes, hn::Set(tag, byte)); };
    // As is_common_hangul().
    const auto starts = hn::Or(
        hn::And(is_in(0, 0xEB, 0xEC), is_in(1, 0x80, 0xBF)),
        hn::Or(hn::And(is(0xEA), is_in(1, 0xB0, 0xBF)), hn::And(is(0xED), is_in(1, 0x80, 0x9D))));
    syllables |= lane_bits(hn::And(starts, is_in(2, 0x80, 0xBF))) << lane;
    const auto ends_clause = hn::Or(is('.'), is(','));
    gaps |= lane_bits(hn::Or(ends_clause, is(' '))) << lane;
    hn::StoreU(hn::IfThenElse(ends_clause, hn::Set(tag, kClauseEndByte),
                              hn::IfThenZeroElse(is(' '), bytes)),
               tag, reinterpret_cast<std::uint8_t*>(out + lane));
  }
  // A syllable that starts later would reach past the block.
  constexpr std::uint64_t kInReach = ~std::uint64_t{0} >> 3;
  return hwy::Num0BitsBelowLS1Bit_Nonzero64(~(7 * (syllables & kInReach) | (gaps & kInReach)));
}

#endif

std::size_t find_word_edges(std::string_view folded, std::uint32_t* edges, EdgeBlock* blocks) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(folded.data());
  std::uint32_t count = 0;
  std::uint64_t carry = 0;
  if (edges == nullptr) {
#pragma GCC unroll 4
    for (std::size_t at = 0; at < folded.size(); at += kKernelBlock) {
      const std::uint64_t in_word = bytes_above(bytes + at, kClauseEndByte);
      const std::uint64_t starts = in_word & ~(2 * in_word + carry);
      carry = in_word >> 63;
      *blocks++ = {starts, count};
      count += hwy::PopCount(starts);
    }
    return std::size_t{2} * count;
  }
  for (std::size_t at = 0; at < folded.size(); at += kKernelBlock) {
    const std::uint64_t in_word = bytes_above(bytes + at, kClauseEndByte);
    const std::uint64_t changes = in_word ^ (in_word << 1 | carry);
    carry = in_word >> 63;
    *blocks++ = {changes & in_word, (count + 1) / 2};
    write_positions(changes, at, edges + count);
    count += hwy::PopCount(changes);
  }
  return count;
}

void count_words_before(const EdgeBlock* blocks, std::span<std::uint32_t> offsets) {
  for (std::uint32_t& offset : offsets) {
    const EdgeBlock& block = blocks[offset / kKernelBlock];
    const std::uint64_t earlier = (std::uint64_t{1} << offset % kKernelBlock) - 1;
    offset = block.words_before + hwy::PopCount(block.starts & earlier);
  }
}

}  // namespace plaudit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plaudit {

namespace {

std::size_t find_word_edges_plain(std::string_view folded, std::uint32_t* edges,
                                  EdgeBlock* blocks) {
  std::uint32_t count = 0;
  for (std::size_t at = 0; at < folded.size(); ++at) {
    EdgeBlock& block = blocks[at / kKernelBlock];
    if (at % kKernelBlock == 0) block = {0, (count + 1) / 2};
    const bool in_word = !is_gap_byte(folded[at]);
    if (in_word != (count % 2 == 1)) {
      if (edges != nullptr) edges[count] = at;
      ++count;
      block.starts |= std::uint64_t{in_word} << at % kKernelBlock;
    }
  }
  return count;
}

}  // namespace

// It is a kernel for the sake of the processor's own instruction that counts bits.
void count_words_before(const EdgeBlock* blocks, std::span<std::uint32_t> offsets) {
  if (plain_kernel_chosen()) return HWY_STATIC_DISPATCH(count_words_before)(blocks, offsets);
  PLAUDIT_CHOSEN(count_words_before)(blocks, offsets);
}

ByteFolder chosen_byte_folder() { return PLAUDIT_CHOSEN(fold_bytes); }

RunFolders chosen_run_folders() { return {PLAUDIT_CHOSEN(fold_han), PLAUDIT_CHOSEN(fold_hangul)}; }

std::size_t find_word_edges(std::string_view folded, std::uint32_t* edges, EdgeBlock* blocks) {
  if (plain_kernel_chosen()) return find_word_edges_plain(folded, edges, blocks);
  return PLAUDIT_CHOSEN(find_word_edges)(folded, edges, blocks);
}

}  // namespace plaudit
#endif
