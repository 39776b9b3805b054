// What a WordSieve knows of its terms and of their script.
//
// A *steady* character folds to one, whatever comes before it, and the tables know it as a spelling
// of that one. ASCII is steady. Each character that is not has to be looked at by itself, so a
// sieve is quick only on text that is mostly steady.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "match/plain_terms.h"
#include "match/term.h"
#include "text/characters.h"

namespace plaudit {

struct SieveTables {
  /// Which characters can be steady. Each takes longer than the one before.
  enum class Reach : std::uint8_t {
    kAscii,
    kRow,   ///< Also those of one alphabet of two bytes, or else Han and Hangul.
    kPage,  ///< Also some of 256 code points of three bytes, such as Thai or kana.
  };

  static constexpr std::size_t kMostTerms = 32;
  /// How many bytes of a word are tested.
  static constexpr std::size_t kAsciiPrefix = 4;
  static constexpr std::size_t kWidePrefix = 6;
  static constexpr std::size_t kLettersSpelled = 8;
  static constexpr std::size_t kPairBytes = 6;
  static constexpr std::uint8_t kHanRow = 0xE0;
  /// Thai's "am" folds to a mark and a letter. No other word starts so, which makes it steady.
  static constexpr char16_t kSaraAm = 0x0E33;

  /// By a byte's low four bits, which are the same for a letter and its capital.
  using Table = std::array<std::uint8_t, 16>;

  /// For the vector pass. Terms are dealt into eight buckets.
  struct Bytes {
    /// For each place in a word, the buckets that its byte rules out.
    alignas(16) std::array<Table, kWidePrefix> refusing;
    /// The row's steady characters have a first byte with the high bits `row`, and a second that is
    /// one of `steady_count` from `first_steady` on.
    Table first_steady;
    Table steady_count;
    /// A code point of the page is steady if the entries for its two hex digits share no bit.
    Table unsteady_by_high;
    Table unsteady_by_low;
    std::array<std::uint8_t, 2> page_start;  ///< The first two bytes of its first code point.
    std::uint8_t row;
    /// Of terms that start with a lone letter. The prefix goes on into their second word.
    std::uint8_t lone_buckets;
  };

  /// For the nth word of terms that start with n lone letters. Each term is a bit.
  struct LoneLetter {
    std::array<std::uint32_t, 256> terms_by_hash;  ///< Those that the letter may be.
    std::uint32_t ending;                          ///< Those that have no more words.
    std::uint32_t unspelled;  ///< Those whose next word is not in these tables.

    /// Of a letter's three bytes, in the order of a load. Any after them have no say.
    static std::uint8_t hash(std::uint32_t bytes) { return bytes * 0x3779B100 >> 24; }
  };

  /// None if it cannot tell these terms, or would be no better than one of less reach.
  static std::optional<SieveTables> of(std::span<const Term> terms, Reach reach);

  /// Whether it is a lone letter that needs no folding.
  static bool is_plain_lone_letter(char16_t code) {
    const CharacterTraits traits = CharacterTraits::of(code);
    return traits.kind() == CharacterKind::kLoneLetter &&
           (traits.simple_fold() == code || code == kSaraAm);
  }

  bool is_steady_in_page(char32_t code) const {
    return reach == Reach::kPage && code >> 8 == page &&
           (bytes.unsteady_by_high[code >> 4 & 0x0F] & bytes.unsteady_by_low[code & 0x0F]) == 0;
  }

  Bytes bytes;
  Reach reach;
  std::uint8_t page;
  std::uint8_t phrase_buckets;
  std::bitset<1024> in_prefixes;  ///< By the low bits of a folded code point.
  std::array<LoneLetter, kLettersSpelled> lone_letters;
  /// For each term of just two words and six bytes, those bytes. For any other, 0.
  std::array<std::uint64_t, kMostTerms> pairs;
  std::optional<PlainTerms> plain_terms;  ///< Only with Reach::kAscii.
};

}  // namespace plaudit
