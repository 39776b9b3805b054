#include "suspect/copies.h"

#include <xxhash.h>

#include <algorithm>
#include <bitset>
#include <cstring>

#include "base/string_table.h"
#include "text/characters.h"

namespace plaudit {
namespace {

constexpr std::size_t kPlaces = Sketch::kBands * Sketch::kBandBytes;
constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;

// In Sketch::length. A short review must be the same throughout.
constexpr std::uint8_t kShortestCopy = 12;
constexpr std::uint8_t kShortestReworded = 22;
constexpr std::size_t kLeastAgreeing = 28;

using Lanes = std::array<std::uint16_t, kPlaces>;

/// Odd numbers, so that each place orders the pairs in its own way.
constexpr Lanes multipliers(std::uint64_t seed) {
  Lanes lanes{};
  for (std::uint16_t& lane : lanes) {
    seed = (seed ^ seed >> 29) * kGoldenRatio + 1;
    lane = seed >> 48 | 1;
  }
  return lanes;
}

std::uint64_t hash_of(std::string_view word) {
  if (word.size() > sizeof(std::uint64_t)) return XXH3_64bits(word.data(), word.size());
  return load_eight_bytes(word.data()) & kFirstBytes[word.size()];
}

/// In scripts without spaces each letter counts as a word, and so many make a real one.
unsigned letters_per_word(std::string_view word) {
  constexpr char32_t kFirstHan = 0x2E80;
  constexpr unsigned kInThai = 4;
  if ((word[0] & 0x80) == 0) return 1;
  const char32_t code = read_code_point(word, 0).code;
  if (CharacterTraits::of(code).kind() != CharacterKind::kLoneLetter) return 1;
  return code >= kFirstHan ? 2 : kInThai;
}

}  // namespace

Sketch Sketch::of(const WordBuffer& words, std::uint32_t first, std::uint32_t end) {
  static constexpr Lanes kOfHigh = multipliers(1);
  static constexpr Lanes kOfLow = multipliers(2);
  // The compiler does these on vectors. Signed, since every processor has a minimum of those.
  std::array<std::int16_t, kPlaces> lowest{};
  lowest.fill(INT16_MAX);
  std::bitset<256> pairs;
  std::uint64_t letters = 0;
  std::uint64_t latest = 0;
  for (std::uint32_t word = first; word < end; ++word) {
    // It holds the hashes of two words or Han characters, or of five letters of a small alphabet.
    const unsigned own_letters = letters_per_word(words[word]);
    const int bits = own_letters > 2 ? 13 : 32;
    latest = latest << bits | hash_of(words[word]) * kGoldenRatio >> (64 - bits);
    letters += own_letters;
    std::uint64_t pair = latest * kGoldenRatio;
    pair = (pair ^ pair >> 32) * kGoldenRatio;
    const auto high = static_cast<std::uint16_t>(pair >> 48);
    const auto low = static_cast<std::uint16_t>(pair >> 32);
    for (std::size_t place = 0; place < kPlaces; ++place) {
      const auto hash = static_cast<std::int16_t>(unsigned{high} * kOfHigh[place] +
                                                  unsigned{low} * kOfLow[place]);
      lowest[place] = std::min(lowest[place], hash);
    }
    pairs.set((pair >> 24) % pairs.size());
  }
  Sketch sketch;
  std::ranges::transform(lowest, sketch.least.begin(),
                         [](std::int16_t hash) { return static_cast<std::uint8_t>(hash); });
  const std::size_t length = pairs.count() * (end - first) / std::max<std::uint64_t>(letters, 1);
  sketch.length = std::min<std::size_t>(length, UINT8_MAX);
  return sketch;
}

bool Sketch::may_be_copy() const { return length >= kShortestCopy; }

bool Sketch::is_like(const Sketch& other) const {
  std::size_t agreeing = 0;
  for (std::size_t place = 0; place < kPlaces; ++place) {
    agreeing += least[place] == other.least[place] ? 1 : 0;
  }
  return agreeing >=
         (std::min(length, other.length) >= kShortestReworded ? kLeastAgreeing : kPlaces);
}

std::uint32_t Sketch::band(std::size_t number) const {
  std::uint32_t key = 0;
  std::memcpy(&key, &least.at(number * kBandBytes), kBandBytes);
  return key;
}

void find_originals(const std::deque<Sketch>& sketches, std::size_t band,
                    std::span<std::uint32_t> originals, const Heartbeat& heartbeat) {
  struct Bucket {
    std::uint32_t first = kNoOriginal;
    std::uint32_t latest = kNoOriginal;
  };
  std::vector<Bucket> buckets(sketches.size() + sketches.size() / 2 + 1);
  for (std::uint32_t at = 0; at < sketches.size(); ++at) {
    heartbeat.beat();
    const Sketch& sketch = sketches[at];
    if (!sketch.may_be_copy()) continue;
    const std::uint32_t key = sketch.band(band);
    std::size_t place = static_cast<__uint128_t>(key * kGoldenRatio) * buckets.size() >> 64;
    while (buckets[place].first != kNoOriginal &&
           sketches[buckets[place].first].band(band) != key) {
      place = (place + 1) % buckets.size();
    }
    Bucket& bucket = buckets[place];
    for (const std::uint32_t earlier : {bucket.first, bucket.latest}) {
      if (earlier < originals[at] && sketch.is_like(sketches[earlier])) originals[at] = earlier;
    }
    bucket = {std::min(bucket.first, at), at};
  }
}

}  // namespace plaudit
