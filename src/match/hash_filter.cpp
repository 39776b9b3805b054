#include "match/hash_filter.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/kernel.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "match/hash_filter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "base/bit_masks-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace plaudit::HWY_NAMESPACE {

using Table = HashFilter::Table;

/// A Table and a WordBuffer by value, so that stores of bytes do not make the compiler reload them.
struct Prober {
  const std::uint8_t* flags;
  int shift;
  const char* bytes;
  const std::uint32_t* edges;

  HWY_INLINE std::uint8_t probe(std::uint64_t key) const {
    return flags[key * Table::kMultiplier >> shift];
  }
  HWY_INLINE std::uint64_t first_bytes(std::size_t word) const {
    return load_eight_bytes(bytes + edges[2 * word]);
  }
  HWY_INLINE std::uint64_t key(std::size_t word) const {
    return Table::word_key(first_bytes(word), edges[2 * word + 1] - edges[2 * word]);
  }
};

/// Writes the places of the words that have any of the `wanted` flags, and returns their count.
HWY_INLINE std::size_t write_flagged(const std::uint8_t* flags, std::size_t count,
                                     std::uint8_t wanted, std::uint32_t* places) {
  std::uint32_t* end = places;
  const ByteTag tag;
  for (std::size_t word = 0; word < count; word += kKernelBlock) {
    std::uint64_t failed = 0;
    for (std::size_t lane = 0; lane < kKernelBlock; lane += hn::Lanes(tag)) {
      const auto own = hn::And(hn::LoadU(tag, flags + word + lane), hn::Set(tag, wanted));
      failed |= lane_bits(hn::Eq(own, hn::Zero(tag))) << lane;
    }
    end = write_positions(~failed, word, end);
  }
  return end - places;
}

std::size_t find_candidates(const Table& table, const WordBuffer& words, std::uint8_t* flags,
                            std::uint32_t* candidates) {
  const Prober prober{table.flags.data(), table.shift, words.bytes(), words.edges()};
  const std::size_t count = words.size();
#pragma GCC unroll 4
  for (std::size_t word = 0; word < count; ++word) flags[word] = prober.probe(prober.key(word));
  std::memset(flags + count, 0, kKernelBlock);

  if (const std::uint64_t mask = table.stem_mask; mask != 0) {
#pragma GCC unroll 4
    for (std::size_t word = 0; word < count; ++word) {
      const int is_stem = prober.probe(prober.first_bytes(word) & mask) & Table::kStem;
      flags[word] |= is_stem / Table::kStem * Table::kWord;
    }
  }
  if (table.passes_contractions) {
    for (const std::uint32_t word : words.contractions()) flags[word] |= Table::kWord;
  }

  if (table.has_phrases) {
    const std::uint64_t* const pairs = table.pairs.data();
    const int pair_shift = table.pair_shift;
    const std::size_t firsts = write_flagged(flags, count, Table::kFirstWord, candidates);
    for (const std::uint32_t word : std::span(candidates, firsts)) {
      const std::uint64_t key = Table::pair_key(prober.key(word), prober.key(word + 1));
      const std::uint64_t bit = key * Table::kMultiplier >> pair_shift;
      flags[word] |= (pairs[bit / 64] >> bit % 64 & 1) * Table::kStartsPhrase;
    }
  }
  return write_flagged(flags, count, Table::kWord | Table::kStartsPhrase, candidates);
}

}  // namespace plaudit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plaudit {

namespace {

std::uint64_t key_of(std::string_view word) {
  return HashFilter::Table::word_key(first_eight_bytes(word), word.size());
}

}  // namespace

HashFilter::HashFilter(const Matcher& matcher) {
  // A false positive costs a mispredicted branch, and a larger table costs cache misses.
  const auto slots_for = [](std::size_t keys) {
    constexpr std::size_t kSlotsForEachKey = 64;
    return std::bit_ceil(std::clamp<std::size_t>(kSlotsForEachKey * keys, 1 << 12, 1 << 22));
  };
  const std::size_t phrases = std::ranges::count_if(
      matcher.patterns(), [](const Term& term) { return term.words.size() > 1; });
  // Phrases share their first words.
  table_.flags.resize(slots_for(matcher.patterns().size() - phrases + phrases / 8));
  table_.shift = 64 - std::countr_zero(table_.flags.size());
  table_.pairs.resize(slots_for(phrases) / 64);
  table_.pair_shift = 64 - std::countr_zero(64 * table_.pairs.size());

  const auto is_lone_stem = [](const Term& term) {
    return term.any_ending && term.words.size() == 1;
  };
  std::size_t shortest_stem = 8;
  for (const Term& term : matcher.patterns()) {
    if (is_lone_stem(term)) shortest_stem = std::min(shortest_stem, term.words[0].size());
  }
  for (const Term& term : matcher.patterns()) {
    const std::string_view first = term.words[0];
    if (is_lone_stem(term)) {
      table_.stem_mask = kFirstBytes[shortest_stem];
      set(key_of(first.substr(0, shortest_stem)), Table::kStem);
    } else if (term.words.size() == 1) {
      set(key_of(first), Table::kWord);
    } else {
      table_.has_phrases = true;
      if (term.any_ending && term.words.size() == 2) {
        set(key_of(first), Table::kStartsPhrase);
      } else {
        set(key_of(first), Table::kFirstWord);
        const std::uint64_t key = Table::pair_key(key_of(first), key_of(term.words[1]));
        const std::uint64_t bit = key * Table::kMultiplier >> table_.pair_shift;
        table_.pairs[bit / 64] |= std::uint64_t{1} << bit % 64;
      }
    }
  }
  for (const std::string& negator : matcher.negators()) {
    set(key_of(negator), Table::kWord);
    if (negator == Negation::kAnyContraction) table_.passes_contractions = true;
  }
}

std::size_t HashFilter::find(const WordBuffer& words, std::uint8_t* flags,
                             std::uint32_t* candidates) const {
  return PLAUDIT_CHOSEN(find_candidates)(table_, words, flags, candidates);
}

void HashFilter::set(std::uint64_t key, Table::Flag flag) {
  table_.flags[key * Table::kMultiplier >> table_.shift] |= flag;
}

}  // namespace plaudit
#endif
