// WordSieve::sift().
#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "base/count_before.h"
#include "base/kernel.h"
#include "match/word_sieve.h"
#include "text/characters.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "match/sieve_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "base/bit_masks-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace plaudit::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

// One lane cannot hold a look-up table. This target is never chosen.
bool sift(const WordSieve::Tables& /*tables*/, JoinedTexts& /*texts*/,
          WordSieve::Scratch& /*scratch*/, JoinedTexts& /*excerpts*/) {
  return false;
}

#else

constexpr std::size_t kQuickWordBytes = 16;

enum ByteKind : std::uint8_t {
  kInWord = 1,
  kMayJoin = 2,  ///< Whether it parts two words depends on more than itself.
  kEndsPiece = 4,
  kEndsClause = 8,
};

constexpr auto kByteKinds = [] {
  std::array<std::uint8_t, 256> kinds{};
  for (int byte = 0; byte < 256; ++byte) {
    const int small = byte | 0x20;
    if ((byte >= '0' && byte <= '9') || (small >= 'a' && small <= 'z')) kinds[byte] = kInWord;
    if (byte >= 0x80 || byte == '\'' || byte == '`' || byte == '&') kinds[byte] = kMayJoin;
  }
  kinds[' '] = kEndsPiece;
  kinds['.'] = kinds[','] = kinds['\n'] = kEndsPiece | kEndsClause;
  return kinds;
}();

HWY_INLINE unsigned kind_of(char byte) { return kByteKinds[static_cast<unsigned char>(byte)]; }

using Tables = WordSieve::Tables;
using Bytes = hn::Vec<ByteTag>;

using Flags = hn::Mask<ByteTag>;

/// As signed numbers.
HWY_INLINE Flags is_above(Bytes bytes, Bytes limits) {
  const hn::RebindToSigned<ByteTag> tag;
  return hn::RebindMask(ByteTag(), hn::Gt(hn::BitCast(tag, bytes), hn::BitCast(tag, limits)));
}

HWY_INLINE Bytes all(std::uint8_t byte) { return hn::Set(ByteTag(), byte); }
HWY_INLINE Bytes load_table(const WordSieve::Table& table) {
  return hn::LoadDup128(ByteTag(), table.data());
}

/// No ASCII word starts after a small letter. The sum takes what follows "z" past the signed top.
HWY_INLINE Flags follows_small_letter(const char* first) {
  return is_above(hn::Add(load_bytes(first - 1), all(5)), all('a' + 4));
}

HWY_INLINE Flags is_steady_ascii(const char* first) {
  return is_above(hn::Xor(load_bytes(first), all('#')), all(0));
}

HWY_INLINE Flags starts_steady_character(const Tables& tables, const char* first) {
  // Beyond the row, the top bit is set.
  const Bytes index =
      hn::SaturatedAdd(hn::Xor(load_bytes(first), all(tables.steady_row)), all(0x70));
  const auto look_up = [&](const WordSieve::Table& table)
                           HWY_ATTR { return by_low_nibble_or_0(load_table(table), index); };
  const Bytes offset = hn::Sub(load_bytes(first + 1), look_up(tables.first_steady));
  return is_above(hn::SaturatedSub(look_up(tables.steady_count), offset), all(0));
}

/// The bytes that do not matter.
HWY_INLINE Flags dull_for_narrow(const Tables& tables, const char* first) {
  Bytes refusing = all(0);
  for (std::size_t place = 0; place < WordSieve::kNarrowPrefix; ++place) {
    refusing = hn::Or(refusing,
                      by_low_nibble(load_table(tables.refusing[place]), load_bytes(first + place)));
  }
  return hn::And(hn::Or(hn::Eq(refusing, all(0xFF)), follows_small_letter(first)),
                 is_steady_ascii(first));
}

HWY_INLINE Flags dull_for_wide(const Tables& tables, const char* first) {
  const auto refusing_at = [&](std::size_t place) HWY_ATTR {
    return hn::TableLookupBytes(load_table(tables.refusing[place]),
                                hn::And(load_bytes(first + place), all(0x0F)));
  };
  Bytes later = hn::Or(hn::Or(refusing_at(3), refusing_at(4)), refusing_at(5));
  if (tables.lone_buckets != 0) {  // Anything may part a lone letter from the next word.
    later = hn::IfThenElse(starts_steady_character(tables, first + 3), later,
                           hn::AndNot(all(tables.lone_buckets), later));
  }
  const Flags is_refused = hn::Eq(
      hn::Or(hn::Or(refusing_at(0), refusing_at(1)), hn::Or(refusing_at(2), later)), all(0xFF));
  const Flags dull_ascii =
      hn::And(hn::Or(is_refused, follows_small_letter(first)), is_steady_ascii(first));
  const Flags goes_on = is_above(all(0xC0), load_bytes(first));
  return hn::Or(hn::Or(dull_ascii, goes_on),
                hn::And(is_refused, starts_steady_character(tables, first)));
}

/// Sets a bit for each byte that may start a term, is not steady, or is the "#" of a reference.
template <bool kWide>
HWY_NOINLINE void mark_blocks(const Tables& shared_tables, const char* bytes,
                              std::span<std::uint64_t> blocks, std::uintptr_t upcoming) {
  const Tables tables = shared_tables;  // So that they stay in registers.
#pragma GCC unroll 2
  for (std::uint64_t& block : blocks) {
    std::uint64_t dull = 0;
    for (std::size_t lane = 0; lane < kKernelBlock; lane += hn::Lanes(ByteTag())) {
      const Flags flags =
          kWide ? dull_for_wide(tables, bytes + lane) : dull_for_narrow(tables, bytes + lane);
      dull |= lane_bits(flags) << lane;
    }
    block = ~dull;
    bytes += kKernelBlock;
    // A frame's text comes from main memory, and this loop has time to spare for fetching it.
    __builtin_prefetch(reinterpret_cast<const void*>(upcoming), 0, 2);  // NOLINT(*-int-to-ptr)
    upcoming += kKernelBlock;
  }
}

/// Copies kQuickWordBytes, and returns how many of the first are ASCII letters or digits.
HWY_INLINE std::size_t copy_word(const char* word, char* out) {
  const hn::CappedTag<std::uint8_t, kQuickWordBytes> tag;
  const auto bytes = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(word));
  hn::StoreU(bytes, tag, reinterpret_cast<std::uint8_t*>(out));
  const auto is_among = [&](auto vector, std::uint8_t first, std::uint8_t last) HWY_ATTR {
    const auto excess = hn::SaturatedSub(hn::Sub(vector, hn::Set(tag, first)),
                                         hn::Set(tag, static_cast<std::uint8_t>(last - first)));
    return hn::Eq(excess, hn::Zero(tag));
  };
  const auto in_word =
      hn::Or(is_among(hn::Or(bytes, hn::Set(tag, 0x20)), 'a', 'z'), is_among(bytes, '0', '9'));
  return hwy::Num0BitsBelowLS1Bit_Nonzero64(~lane_bits(in_word, tag));
}

/// How many of so many bytes come before the first that has kEndsPiece.
constexpr std::size_t kQuickPieceBytes = 32;
HWY_INLINE std::size_t piece_length(const char* first) {
  const hn::CappedTag<std::uint8_t, kQuickPieceBytes> tag;
  std::uint64_t ends = std::uint64_t{1} << kQuickPieceBytes;
  for (std::size_t lane = 0; lane < kQuickPieceBytes; lane += hn::Lanes(tag)) {
    const auto bytes = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(first + lane));
    const auto is = [&](char byte) HWY_ATTR { return hn::Eq(bytes, hn::Set(tag, byte)); };
    ends |= lane_bits(hn::Or(hn::Or(is(' '), is('\n')), hn::Or(is('.'), is(','))), tag) << lane;
  }
  return hwy::Num0BitsBelowLS1Bit_Nonzero64(ends);
}

/// The buckets that allow this many bytes.
HWY_INLINE unsigned buckets_at(const Tables& tables, const char* word, std::size_t bytes) {
  unsigned refusing = 0;
  for (std::size_t place = 0; place < bytes; ++place) {
    refusing |= tables.refusing[place][word[place] & 0x0F];
  }
  return refusing ^ 0xFF;
}

/// Whether a letter goes on with the word of the one before it, as far as a glance can tell.
HWY_INLINE bool is_inside_word(const char* letter, CharacterTraits traits) {
  const char16_t before = traits.simple_fold() < 0x800
                              ? two_byte_code(load_eight_bytes(letter - 2))
                              : three_byte_code(load_eight_bytes(letter - 3));
  const CharacterTraits earlier = CharacterTraits::of(before);
  return traits.kind() == CharacterKind::kLetter && earlier.kind() == CharacterKind::kLetter &&
         earlier.simple_fold() != 0 && traits.joins(earlier);
}

/// Whether a match may start at, or hold in its first bytes, a place that matters.
HWY_INLINE bool may_be_in_match(const Tables& tables, std::string_view text, std::size_t at) {
  const char* const first = text.data() + at;
  const auto byte = static_cast<unsigned char>(*first);
  if (byte == '#') return first[-1] == '&';
  if (byte < 0x80) return kind_of(*first) == kInWord && kind_of(first[-1]) != kInWord;
  if (byte < 0xC0) return false;
  const CharacterTraits traits = CharacterTraits::of(read_code_point(text, at).code);
  if (traits.kind() <= CharacterKind::kApostrophe) return false;
  if (traits.kind() == CharacterKind::kMark || traits.simple_fold() < 0x80) return true;
  const auto offset = static_cast<std::uint8_t>(first[1] - tables.first_steady[byte % 16]);
  const bool is_steady =
      (byte & 0xF0) == tables.steady_row && offset < tables.steady_count[byte % 16];
  return tables.in_prefixes[traits.simple_fold() % 1024] &&
         !(is_steady && is_inside_word(first, traits));
}

/// Such as "。", which text without spaces has in place of the ASCII ones.
HWY_INLINE bool is_wide_clause_end(const char* first) {
  return (*first & 0xF3) == 0xE3 &&
         CharacterTraits::of(three_byte_code(load_eight_bytes(first))).kind() ==
             CharacterKind::kClauseEnd;
}

/// The stretch around `at` that is read the same by itself, from `done` on. It may be empty.
HWY_NOINLINE Span piece_around(const Tables& tables, std::string_view text, std::size_t at,
                               std::size_t done) {
  if (!may_be_in_match(tables, text, at)) return {};
  const char* const in = text.data();
  Span piece{std::max(at, done), std::max(at, done)};
  if (!is_common_han(load_eight_bytes(in + at))) {
    while (piece.begin > done && (kind_of(in[piece.begin - 1]) & kEndsPiece) == 0) --piece.begin;
  }
  const unsigned ending = tables.phrase_buckets != 0 ? kEndsClause : kEndsPiece;
  while ((kind_of(in[piece.end]) & ending) == 0 && !is_wide_clause_end(in + piece.end)) ++piece.end;
  return piece;
}

/// How many bytes of Han characters hold each term that may start here. 0 if they do not suffice.
HWY_INLINE std::size_t han_piece_length(const Tables& tables, const char* first) {
  if (!is_common_han(load_eight_bytes(first)) || !is_common_han(load_eight_bytes(first + 3))) {
    return 0;
  }
  const std::size_t length =
      std::size_t{3} * tables.most_words[buckets_at(tables, first, WordSieve::kWidePrefix)];
  for (std::size_t at = 6; at < length; at += 3) {
    if (!is_common_han(load_eight_bytes(first + at))) return 0;
  }
  return length <= kQuickWordBytes ? length : 0;
}

/// Replaces each place by the offset in `first` of what it adds, and the one after them by the end.
template <bool kWide, bool kPhrases>
HWY_NOINLINE void write_excerpt(const Tables& tables, std::string_view text,
                                std::span<std::uint32_t> places, char* first) {
  const char* const in = text.data();
  char* out = first;
  std::size_t done = 0;
  const auto start_piece = [&](std::size_t begin) { out -= begin == done && done != 0 ? 1 : 0; };
  const auto end_piece = [&](std::size_t length, std::size_t end) {
    out[length] = '\n';
    out += length + 1;
    done = end;
  };
  for (std::uint32_t& place : places) {
    const std::size_t at = std::exchange(place, out - first);
    if (const std::size_t length = kWide && kPhrases ? han_piece_length(tables, in + at) : 0) {
      if (at + length <= done) continue;
      const std::size_t begin = std::max(at, done);
      start_piece(begin);
      std::memcpy(out, in + begin, kQuickWordBytes);
      end_piece(at + length - begin, at + length);
      continue;
    }
    if (kWide && !kPhrases && (kind_of(*(in + at - 1)) & kEndsPiece) != 0) {
      if (const std::size_t length = piece_length(in + at); length % kQuickPieceBytes != 0) {
        std::memcpy(out, in + at, kQuickPieceBytes);
        end_piece(length, at + length);
        continue;
      }
    }
    const std::size_t length = copy_word(in + at, out);
    const unsigned neighbours = (kind_of(*(in + at - 1)) | kind_of(in[at + length]));
    if (HWY_LIKELY((neighbours & (kInWord | kMayJoin)) == 0 && length != 0 && at >= done &&
                   !(kPhrases && (buckets_at(tables, in + at, WordSieve::kNarrowPrefix) &
                                  tables.phrase_buckets) != 0))) {
      end_piece(length, at + length);
    } else if (const Span piece = piece_around(tables, text, at, done); piece.begin != piece.end) {
      start_piece(piece.begin);
      std::memcpy(out, in + piece.begin, piece.end - piece.begin);
      end_piece(piece.end - piece.begin, piece.end);
    }
  }
  *(places.data() + places.size()) = out - first;
}

/// Chinese has much punctuation, and this drops it without a branch. Returns the places left.
HWY_INLINE std::span<std::uint32_t> drop_wide_gaps(const char* in,
                                                   std::span<std::uint32_t> places) {
  std::size_t kept = 0;
  for (const std::uint32_t at : places) {
    const char16_t code = three_byte_code(load_eight_bytes(in + at));
    places[kept] = at;
    kept +=
        (code == kNoCharacter) | (CharacterTraits::of(code).kind() > CharacterKind::kApostrophe);
  }
  return places.first(kept);
}

template <bool kWide>
HWY_NOINLINE bool sift_as(const Tables& tables, JoinedTexts& texts, WordSieve::Scratch& scratch,
                          JoinedTexts& excerpts) {
  const std::string_view text = texts.view();
  const std::size_t block_count = text.size() / kKernelBlock + 1;
  scratch.marks.reserve(block_count + 64);
  scratch.busy_blocks.reserve(block_count + 64);
  std::uint64_t* const marks = scratch.marks.data();
  mark_blocks<kWide>(tables, text.data(), {marks, block_count}, texts.source_end());
  marks[block_count - 1] &= (std::uint64_t{1} << text.size() % kKernelBlock) - 1;

  constexpr std::size_t kBytesWorthOnePlace = kWide ? 10 : 24;
  const std::size_t most_places = kKernelBlock + text.size() / kBytesWorthOnePlace;
  scratch.places.reserve(most_places + 2 * kKernelBlock);
  std::uint32_t* const places = scratch.places.data();
  std::uint32_t* next = places;
  for (const std::uint32_t block :
       find_busy_blocks({marks, block_count}, scratch.busy_blocks.data())) {
    next = write_few_positions < kWide ? 4 : 2 > (marks[block], block * kKernelBlock, next);
    if (next > places + most_places) return false;
  }
  std::span<std::uint32_t> kept(places, next);
  if (kWide) kept = drop_wide_gaps(text.data(), kept);

  const std::span<const std::uint32_t> starts = texts.starts();
  const std::size_t offset = excerpts.size();
  const JoinedTexts::Room room = excerpts.make_room(starts.size(), text.size() + kept.size());
  for (std::size_t n = 0; n < starts.size(); ++n) room.starts[n] = count_before(kept, starts[n]);
  const auto write =
      tables.phrase_buckets != 0 ? write_excerpt<kWide, true> : write_excerpt<kWide, false>;
  write(tables, text, kept, room.bytes);
  for (std::uint32_t& start : std::span(room.starts, starts.size())) start = offset + places[start];
  excerpts.add_size(places[kept.size()]);
  return true;
}

bool sift(const Tables& tables, JoinedTexts& texts, WordSieve::Scratch& scratch,
          JoinedTexts& excerpts) {
  return (tables.steady_row != 0 ? sift_as<true> : sift_as<false>)(tables, texts, scratch,
                                                                   excerpts);
}

#endif

std::size_t find_line_starts(std::string_view excerpt, std::uint32_t* starts) {
  std::uint32_t* next = starts;
  *next++ = 0;
  for (std::size_t at = 0; at < excerpt.size(); at += kKernelBlock) {
    const std::size_t left = excerpt.size() - at;
    const std::uint64_t in_text =
        left < kKernelBlock ? (std::uint64_t{1} << left) - 1 : ~std::uint64_t{0};
    next = write_positions(find_in_block(excerpt.data() + at, '\n') & in_text, at + 1, next);
  }
  return next - starts - 1;
}

}  // namespace plaudit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plaudit {

std::size_t find_line_starts(std::string_view excerpt, std::uint32_t* starts) {
  return PLAUDIT_CHOSEN(find_line_starts)(excerpt, starts);
}

bool WordSieve::sift(JoinedTexts& texts, Scratch& scratch, JoinedTexts& excerpts) const {
  return !plain_kernel_chosen() && PLAUDIT_CHOSEN(sift)(tables_, texts, scratch, excerpts);
}

}  // namespace plaudit
#endif
