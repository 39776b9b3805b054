// WordSieve::sift(): from marks to places, and from places to pieces.
#include <algorithm>

#include "base/kernel.h"
#include "match/piece_finder.h"
#include "match/word_sieve.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "match/sieve_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "match/sieve_marks-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace plaudit::HWY_NAMESPACE {

using Texts = std::span<const std::string_view>;
using Pieces = std::optional<std::span<const Piece>>;

#if HWY_TARGET == HWY_SCALAR  // This target is never chosen.

Pieces sift(const SieveTables& /*tables*/, Texts /*texts*/, std::size_t /*bytes*/,
            WordSieve::Scratch& /*scratch*/) {
  return {};
}

#else

/// How many of the first 16 bytes are ASCII letters or digits, before any other.
HWY_INLINE std::size_t word_length(const char* word) {
  const hn::CappedTag<std::uint8_t, 16> tag;
  const auto bytes = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(word));
  const auto is_among = [&](auto vector, std::uint8_t first, std::uint8_t last) HWY_ATTR {
    const auto excess = hn::SaturatedSub(hn::Sub(vector, hn::Set(tag, first)),
                                         hn::Set(tag, static_cast<std::uint8_t>(last - first)));
    return hn::Eq(excess, hn::Zero(tag));
  };
  const auto in_word =
      hn::Or(is_among(hn::Or(bytes, hn::Set(tag, 0x20)), 'a', 'z'), is_among(bytes, '0', '9'));
  return hwy::Num0BitsBelowLS1Bit_Nonzero64(~lane_bits(in_word, tag));
}

/// How many of so many bytes come before the first that has kEndsPiece. Each of those is the only
/// one with its low four bits, so one look-up and one comparison find them all.
constexpr std::size_t kQuickPieceBytes = 32;
HWY_INLINE std::size_t piece_length(const char* first) {
  alignas(16) static constexpr SieveTables::Table kEnds = {' ', 0, 0,    0, 0,   0, 0,  0,
                                                           0,   0, '\n', 0, ',', 0, '.'};
  const hn::CappedTag<std::uint8_t, kQuickPieceBytes> tag;
  std::uint64_t ends = std::uint64_t{1} << kQuickPieceBytes;
  for (std::size_t lane = 0; lane < kQuickPieceBytes; lane += hn::Lanes(tag)) {
    const auto bytes = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(first + lane));
    const auto expected = by_low_nibble(hn::LoadDup128(tag, kEnds.data()), bytes);
    ends |= lane_bits(hn::Eq(bytes, expected), tag) << lane;
  }
  return hwy::Num0BitsBelowLS1Bit_Nonzero64(ends);
}

HWY_INLINE bool may_start_phrase(const SieveTables& tables, const char* word) {
  unsigned refusing = 0;
  for (std::size_t place = 0; place < SieveTables::kAsciiPrefix; ++place) {
    refusing |= tables.bytes.refusing[place][word[place] & 0x0F];
  }
  return (~refusing & tables.phrase_buckets) != 0;
}

/// Where a place is.
struct Spot {
  Spot(Texts texts, std::uint64_t place)
      : number(place >> 32),
        at(static_cast<std::uint32_t>(place)),
        text(texts[number].data(), texts[number].size()) {}

  const char* bytes() const { return text.data() + at; }
  std::size_t left() const { return text.size() - at; }
  Piece piece(std::size_t size) const {
    return {bytes(), static_cast<std::uint32_t>(size), number};
  }

  std::uint32_t number;
  std::size_t at;
  std::string_view text;
};

/// The length of the ASCII word here, or 0 unless it is sure to be read by itself.
HWY_INLINE std::size_t plain_word_length(const Spot& spot) {
  const std::size_t length = std::min(word_length(spot.bytes()), spot.left());
  const unsigned around = (spot.at == 0 ? 0 : sieve::kind_of(spot.text[spot.at - 1])) |
                          (length == spot.left() ? 0 : sieve::kind_of(spot.bytes()[length]));
  return (around & (sieve::kInWord | sieve::kMayJoin)) == 0 ? length : 0;
}

/// Turns places into pieces: at most one for each.
class PieceWriter {
 public:
  PieceWriter(const SieveTables& tables, Texts texts, Piece* first)
      : tables_(tables), texts_(texts), first_(first), next_(first) {}

  HWY_NOINLINE std::span<const Piece> write(std::span<const std::uint64_t> places) {
    const std::uint64_t* const end = places.data() + places.size();
    for (const std::uint64_t* place = places.data(); place != end;) {
      if (tables_.bytes.lone_buckets != 0) {
        place = add_lone_letters(place, end);
      } else if (tables_.plain_terms) {
        place = add_plain_terms(*tables_.plain_terms, place, end);
      } else if (tables_.phrase_buckets == 0) {
        place = add_spaced_pieces(place, end);
      }
      if (place != end) add_with_care(*place++);
      while (place != end && *place < settled_) ++place;
    }
    return {first_, next_};
  }

 private:
  // These four take places for as long as they are of the usual sort, and return the next.

  HWY_INLINE const std::uint64_t* add_plain_terms(const PlainTerms& terms,
                                                  const std::uint64_t* place,
                                                  const std::uint64_t* end) {
    const Texts texts = texts_;
    Piece* next = next_;
    for (; place != end; ++place) {
      const Spot spot(texts, *place);
      const std::size_t length = plain_word_length(spot);
      if (HWY_UNLIKELY(length == 0 || length > PlainTerms::kLongest)) {
        if ((*spot.bytes() & 0xC0) == 0x80) continue;  // The middle of a character.
        break;
      }
      const std::uint32_t term = terms.find(spot.bytes(), length);
      *next = spot.piece(length);
      next->term = term;
      next += term != PlainTerms::kNoTerm ? 1 : 0;
    }
    next_ = next;
    return place;
  }

  HWY_INLINE const std::uint64_t* add_spaced_pieces(const std::uint64_t* place,
                                                    const std::uint64_t* end) {
    const Texts texts = texts_;
    Piece* next = next_;
    std::uint64_t settled = settled_;
    // With ASCII terms, a word that starts with another letter is seldom worth a look-up.
    const unsigned unlikely_bits = tables_.reach == Reach::kAscii ? 0x80 : 0;
    for (; place != end; ++place) {
      const Spot spot(texts, *place);
      const std::size_t length = std::min(piece_length(spot.bytes()), spot.left());
      const bool starts_piece =
          ((sieve::kind_of(*(spot.bytes() - 1)) & sieve::kEndsPiece) != 0) | (spot.at == 0);
      if (HWY_UNLIKELY(!starts_piece || (*spot.bytes() & unlikely_bits) != 0 ||
                       length % kQuickPieceBytes == 0)) {
        if (*place >= settled) break;
      } else {
        *next++ = spot.piece(length);
        settled = *place + length;
      }
    }
    next_ = next;
    settled_ = settled;
    return place;
  }

  /// Most Chinese terms have two letters, and need no loop to spell them.
  HWY_INLINE const std::uint64_t* add_han_pairs(const std::uint64_t* place,
                                                const std::uint64_t* end) {
    using Letter = SieveTables::LoneLetter;
    constexpr std::size_t kPairBytes = 6;
    if (tables_.reach == Reach::kPage) return place;  // A steady mark may follow.
    const Letter& one = tables_.lone_letters[0];
    const Letter& two = tables_.lone_letters[1];
    const std::uint32_t single = one.ending | one.unspelled;
    const std::uint32_t longer = ~two.ending;
    const Texts texts = texts_;
    Piece* next = next_;
    std::uint64_t taken = 0;  // The place where the last piece ends.
    if (next != first_) {
      const Piece& last = next[-1];
      taken = std::uint64_t{last.text} << 32 | (last.bytes + last.size - texts[last.text].data());
    }
    for (; place != end; ++place) {
      const Spot spot(texts, *place);
      const std::uint64_t bytes = load_eight_bytes(spot.bytes());
      const std::uint32_t started = one.terms_by_hash[Letter::hash(bytes)];
      const std::uint32_t terms = started & two.terms_by_hash[Letter::hash(bytes >> 24)];
      if (HWY_UNLIKELY(!is_common_han(bytes) || !is_common_han(bytes >> 24) ||
                       ((started & single) | (terms & longer)) != 0 || spot.left() < kPairBytes ||
                       *place < taken)) {
        break;
      }
      *next = spot.piece(kPairBytes);
      next += terms != 0 ? 1 : 0;
      taken = *place + kPairBytes;
    }
    next_ = next;
    return place;
  }

  HWY_INLINE const std::uint64_t* add_lone_letters(const std::uint64_t* place,
                                                   const std::uint64_t* end) {
    for (; (place = add_han_pairs(place, end)) != end; ++place) {
      const Spot spot(texts_, *place);
      if (spot.left() < 3 || !sieve::is_plain_lone_letter(spot.bytes())) break;
      const auto [last, is_sure] = sieve::spell_terms(tables_, spot.text, spot.at);
      if (HWY_UNLIKELY(!is_sure)) {
        add_to_boundary(spot, spot.at);
        while (place + 1 != end && place[1] < settled_) ++place;
      } else if (last != 0) {
        add(spot, {spot.at, last});
      }
    }
    return place;
  }

  HWY_NOINLINE void add_with_care(std::uint64_t place) {
    const Spot spot(texts_, place);
    if (const std::size_t length = plain_word_length(spot);
        length != 0 && !may_start_phrase(tables_, spot.bytes())) {
      *next_++ = spot.piece(length);
    } else if (sieve::may_be_in_match(tables_, spot.text, spot.at)) {
      const std::size_t reach = std::min<std::uint64_t>(spot.at, place - settled_);
      add_to_boundary(spot, sieve::start_of_piece(spot.text, spot.at, spot.at - reach));
    }
  }

  HWY_NOINLINE void add_to_boundary(const Spot& spot, std::size_t begin) {
    const std::size_t end = sieve::end_of_piece(tables_, spot.text, spot.at);
    add(spot, {begin, end});
    settled_ = std::uint64_t{spot.number} << 32 | end;
  }

  /// In place of any pieces that it overlaps.
  HWY_INLINE void add(const Spot& spot, Span span) {
    const char* begin = spot.text.data() + span.begin;
    const char* end = spot.text.data() + span.end;
    for (; next_ != first_; --next_) {
      const Piece& last = next_[-1];
      if (HWY_LIKELY((last.text != spot.number) | (last.bytes + last.size <= begin))) break;
      begin = std::min(begin, last.bytes);
      end = std::max(end, last.bytes + last.size);
    }
    *next_++ = {begin, static_cast<std::uint32_t>(end - begin), spot.number};
  }

  const SieveTables& tables_;
  Texts texts_;
  Piece* first_;
  Piece* next_;
  std::uint64_t settled_ = 0;  // No match reaches across this place, and all before it are found.
};

/// Chinese has much punctuation, and this drops it without a branch. Returns the places left.
HWY_INLINE std::span<std::uint64_t> drop_wide_gaps(Texts texts, std::span<std::uint64_t> places) {
  std::size_t kept = 0;
  for (const std::uint64_t place : places) {
    const char16_t code = three_byte_code(load_eight_bytes(Spot(texts, place).bytes()));
    places[kept] = place;
    kept +=
        (code == kNoCharacter) | (CharacterTraits::of(code).kind() > CharacterKind::kApostrophe);
  }
  return places.first(kept);
}

template <Reach kReach>
HWY_NOINLINE Pieces sift_as(const SieveTables& tables, Texts texts, std::size_t bytes,
                            WordSieve::Scratch& scratch) {
  constexpr bool kWide = kReach != Reach::kAscii;
  const std::size_t most_blocks = bytes / kKernelBlock + texts.size();
  scratch.block_places.reserve(most_blocks);
  scratch.marks.reserve(most_blocks + 64);
  scratch.busy_blocks.reserve(most_blocks + 64);
  std::uint64_t* const marks = scratch.marks.data();
  std::uint64_t* const block_places = scratch.block_places.data();
  const bool has_han_row = tables.bytes.row == SieveTables::kHanRow;
  const auto mark = has_han_row && tables.bytes.lone_buckets != 0 ? mark_texts<kReach, kWide>
                                                                  : mark_texts<kReach, false>;
  const std::size_t blocks = mark(tables.bytes, texts, marks, block_places);

  constexpr std::size_t kBytesWorthOnePlace = kWide ? 10 : 24;
  const std::size_t most_places = kKernelBlock + texts.size() + bytes / kBytesWorthOnePlace;
  scratch.places.reserve(most_places + 2 * kKernelBlock);
  std::uint64_t* const places = scratch.places.data();
  std::uint64_t* next = places;
  for (const std::uint32_t block : find_busy_blocks({marks, blocks}, scratch.busy_blocks.data())) {
    next = write_few_positions<(kWide ? 4 : 2)>(marks[block], block_places[block], next);
    if (next > places + most_places) return {};
  }
  std::span<std::uint64_t> kept(places, next);
  if (has_han_row) kept = drop_wide_gaps(texts, kept);

  scratch.pieces.reserve(kept.size());
  return PieceWriter(tables, texts, scratch.pieces.data()).write(kept);
}

Pieces sift(const SieveTables& tables, Texts texts, std::size_t bytes,
            WordSieve::Scratch& scratch) {
  const auto sift = tables.reach == Reach::kAscii ? sift_as<Reach::kAscii>
                    : tables.reach == Reach::kRow ? sift_as<Reach::kRow>
                                                  : sift_as<Reach::kPage>;
  return sift(tables, texts, bytes, scratch);
}

#endif

}  // namespace plaudit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plaudit {

std::optional<std::span<const Piece>> WordSieve::sift(std::span<const std::string_view> texts,
                                                      std::span<const std::string_view> readable,
                                                      Scratch& scratch) const {
  constexpr std::size_t kMostBytes = std::size_t{1} << 30;  // Offsets have 32 bits.
  std::size_t bytes = 0;
  for (const std::string_view text : texts) bytes += text.size();
  if (plain_kernel_chosen() || bytes > kMostBytes) return {};
  return PLAUDIT_CHOSEN(sift)(tables_, scratch.texts.of(texts, readable), bytes, scratch);
}

}  // namespace plaudit
#endif
