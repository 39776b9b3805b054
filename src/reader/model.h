// The weights file, which is used as it lies: a Model, then its slots, then its rows.
// training/export.py writes it, little-endian.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "reader/reader.h"

namespace plaudit::reader {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::size_t kWidth = 32;  ///< Of the vector that stands for a token.
inline constexpr std::size_t kLayers = 3;

/// The network's numbers have this many bits after the point. The inputs of a Projection, and so
/// the rows, are bytes with kByteBits.
inline constexpr int kPointBits = 9;
inline constexpr int kByteBits = 5;

/// What a token does besides being read.
enum class Role : std::uint8_t {
  kWord,
  kAbbreviation,  ///< A full stop after it ends no sentence.
  kProsLabel,
  kConsLabel,
  kContrast,  ///< Such as "but". A clause may start with it.
  kPause,     ///< Such as a comma. A clause may end with it.
  kColon,
  kStop,         ///< Ends a sentence and is not read, so it makes no difference if it is left off.
  kExclamation,  ///< Ends a sentence and is read, as is a question mark.
};

/// That one token can give one language.
inline constexpr int kMostVotes = 63;

inline constexpr int kRoleBits = 4;
inline constexpr int kProfileBits = 9;
inline constexpr std::uint32_t kLanguageProfiles = 1U << kProfileBits;
inline constexpr std::uint32_t kRoleMask = ((1U << kRoleBits) - 1) << kProfileBits;

/// What the vocabulary knows of a word, a piece of one, or a sign. All zero for an unknown one.
struct Entry {
  std::uint32_t bits = 0;

  explicit operator bool() const { return bits != 0; }
  std::uint32_t row() const { return bits >> (kProfileBits + kRoleBits); }
  Role role() const { return static_cast<Role>((bits & kRoleMask) >> kProfileBits); }
  std::uint32_t language_profile() const { return bits % kLanguageProfiles; }
  Entry without_role() const { return {bits & ~kRoleMask}; }

  bool operator==(const Entry&) const = default;
};

/// Of an open-addressed table. Spellings are not stored, only 32 more bits of their hashes.
struct Slot {
  std::uint32_t check;
  Entry entry;
};

struct Row {
  std::int8_t values[kWidth];
};

/// A matrix, scaled for each output, and a bias. No weight exceeds 63, and those of one output add
/// up to at most 255 in size. So a pair of products and a whole sum both fit in 16 bits, which
/// halves the work of multiplying where there is no instruction for four products at once.
template <std::size_t kOutputs>
struct Projection {
  std::int8_t weights[kOutputs][kWidth];
  std::int16_t scales[kOutputs];  ///< In 32,768ths.
  std::int16_t biases[kOutputs];
};

/// The last projection fills a whole vector, though only a Judgement's four outputs are used.
inline constexpr std::size_t kHeadOutputs = 16;

inline constexpr int kCommonBits = 15;

struct alignas(64) Model {
  Projection<3 * kWidth> layers[kLayers];
  Projection<kWidth> hidden;
  Projection<kHeadOutputs> head;
  std::int16_t headings[3][kWidth];

  /// From -4 to 4 in 256 steps: e to that power, and the logistic function in 256ths.
  std::uint16_t exponential[256];
  std::uint8_t logistic[256];

  /// Tokens that occur in much the same languages share one list of votes. The first is empty.
  std::uint8_t language_profiles[kLanguageProfiles][kMostLanguages];
  /// The votes that each language starts with: reviews in it are so much likelier beforehand.
  std::int8_t head_starts[kMostLanguages];
  char languages[kMostLanguages][4];  ///< English is the first.
  std::uint64_t homograph_languages;
  Entry ascii_signs[128];

  /// The slots are too many for a near cache, so these two stand before them. Each place here has
  /// the commonest token whose hash starts so.
  Slot common[1U << kCommonBits];
  /// A Bloom filter of all the hashes, for the search for pieces, which mostly finds nothing.
  std::uint64_t filter[1U << kCommonBits];

  std::uint32_t slot_bits;
  std::uint32_t row_count;
  /// The first so many rows are English words that are other words elsewhere, as "bad" is in
  /// German. The next so many are those other words, for the bits of homograph_languages.
  std::uint32_t homographs;
  /// The least Judgement::view, with a share of the polarity's size, that counts as a view.
  std::int32_t least_sentence_view;
  std::int32_t least_thing_view;
  char name[40];

  const Slot* slots() const { return reinterpret_cast<const Slot*>(this + 1); }
  const Row* rows() const { return reinterpret_cast<const Row*>(slots() + (1U << slot_bits)); }
};

}  // namespace plaudit::reader
