// From the places that the sieve has marked to its pieces. Highway compiles this once for each
// target, hence the guard that toggles.
#if defined(PLAUDIT_PIECE_WRITER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAUDIT_PIECE_WRITER_INL_H
#undef PLAUDIT_PIECE_WRITER_INL_H
#else
#define PLAUDIT_PIECE_WRITER_INL_H
#endif

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/bit_masks-inl.h"
#include "match/piece_finder.h"
#include "match/word_sieve.h"

#if HWY_TARGET != HWY_SCALAR  // One lane cannot hold a look-up table.

HWY_BEFORE_NAMESPACE();
namespace plaudit::HWY_NAMESPACE {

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

constexpr std::size_t kQuickPieceBytes = 32;

/// How many of the first kQuickPieceBytes come before a byte with kEndsPiece. Each such byte is the
/// only one with its low four bits, so one look-up and one comparison find them all.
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
  bool may_be_inside_word() const { return (at != 0) & sieve::may_join(*(bytes() - 1)); }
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
  const bool may_go_on = length != spot.left() && sieve::may_join(spot.bytes()[length]);
  return may_go_on || spot.may_be_inside_word() ? 0 : length;
}

/// Writes the ASCII word at each place, with a size of 0 if it may have begun earlier. This is a
/// loop of its own, since a processor can overlap more rounds of two short loops than of a long
/// one.
HWY_NOINLINE inline void measure_words(Texts texts, std::span<const std::uint64_t> places,
                                       Piece* word) {
  if (places.empty()) return;
  const char* const end = texts.back().data() + texts.back().size();
  for (std::size_t fetched = 0; const std::uint64_t place : places) {
    // Memory is too slow for the vector pass, and would be idle now. So the next texts start
    // coming.
    for (int line = 0; line < 2; ++line, fetched += kKernelBlock) fetch_ahead(end, fetched);
    const Spot spot(texts, place);
    word->bytes = spot.bytes();
    word->text = spot.number;
    asm("" : "+r"(word));  // Or GCC gathers the numbers in a vector, which takes longer.
    word++->size = std::min(word_length(spot.bytes()), spot.left()) * !spot.may_be_inside_word();
  }
}

/// Turns places into pieces: at most one for each.
class PieceWriter {
 public:
  PieceWriter(const SieveTables& tables, Texts texts, Piece* first)
      : tables_(tables), texts_(texts), first_(first), next_(first) {}

  HWY_NOINLINE std::span<const Piece> write(std::span<const std::uint64_t> places) {
    if (tables_.plain_terms) measure_words(texts_, places, first_);
    const std::uint64_t* const end = places.data() + places.size();
    for (const std::uint64_t* place = places.data(); place != end;) {
      if (tables_.bytes.lone_buckets != 0) {
        place = add_lone_letters(place, end);
      } else if (tables_.plain_terms) {
        place = add_plain_terms(*tables_.plain_terms, first_ + (place - places.data()), place, end);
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

  /// `word` is what measure_words() has left for the first place.
  HWY_NOINLINE const std::uint64_t* add_plain_terms(const PlainTerms& terms, const Piece* word,
                                                    const std::uint64_t* place,
                                                    const std::uint64_t* end) {
    Piece* next = next_;
    for (; place != end; ++place, ++word) {
      const char* const bytes = word->bytes;
      const std::uint32_t size = word->size;
      if (HWY_UNLIKELY(size == 0 || size > PlainTerms::kLongest || sieve::may_join(bytes[size]))) {
        if ((*bytes & 0xC0) == 0x80 || sieve::starts_gap(bytes)) continue;
        break;
      }
      const std::uint32_t term = terms.find(bytes, size);
      *next = {bytes, size, word->text, term};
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
    const unsigned unlikely_bits = tables_.reach == SieveTables::Reach::kAscii ? 0x80 : 0;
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
    constexpr std::size_t kPairBytes = SieveTables::kPairBytes;
    if (tables_.reach == SieveTables::Reach::kPage) return place;  // A steady mark may follow.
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
      const std::uint32_t term = std::bit_width(terms | 1) - 1;
      const bool is_term = tables_.pairs[term] == (bytes & kFirstBytes[kPairBytes]);
      *next = spot.piece(kPairBytes);
      next->term = term | (0 - std::uint32_t{!is_term});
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
      if (spot.left() < 3 || !sieve::starts_plain_lone_letter(spot.bytes())) break;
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

}  // namespace plaudit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
#endif
