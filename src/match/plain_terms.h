#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "base/string_table.h"
#include "match/term.h"

namespace plaudit {

/// A short list of whole words, in a table where no two share a slot. It tells a word of ASCII
/// letters and digits with no branch, and never leaves the processor's nearest cache. The plain
/// twin is the Matcher.
class PlainTerms {
 public:
  static constexpr std::size_t kLongest = 15;
  static constexpr std::uint32_t kNoTerm = ~std::uint32_t{0};

  /// None if there is a phrase or a stem, or if no such table was found.
  static std::optional<PlainTerms> of(std::span<const Term> terms) {
    constexpr int kMostTries = 200;
    const auto is_word = [](const Term& term) {
      return term.words.size() == 1 && !term.any_ending;
    };
    if (!std::ranges::all_of(terms, is_word)) return {};
    PlainTerms table;
    for (int tries = 0; tries < kMostTries; ++tries, table.multiplier_ *= kOddNumber) {
      if (table.fill(terms)) return table;
    }
    return {};
  }

  /// 16 bytes can be read from `word`, and its length is at most kLongest.
  std::uint32_t find(const char* word, std::size_t length) const {
    const Key key = key_of(word, length, 0x2020202020202020);
    const std::size_t slot = slot_of(key);
    const std::uint64_t difference = (keys_[slot][0] ^ key[0]) | (keys_[slot][1] ^ key[1]);
    return terms_[slot] | (0 - std::uint32_t{difference != 0});
  }

 private:
  using Key = std::array<std::uint64_t, 2>;
  static constexpr std::uint64_t kOddNumber = 0x9E3779B97F4A7C15;
  static constexpr int kSlotBits = 8;

  /// Capitals become small if `case_bits` are set.
  static Key key_of(const char* word, std::size_t length, std::uint64_t case_bits) {
    return {(load_eight_bytes(word) | case_bits) & kFirstBytes[length],
            (load_eight_bytes(word + 8) | case_bits) & kSecondBytes[length]};
  }

  std::size_t slot_of(const Key& key) const {
    return (key[0] + 3 * key[1]) * multiplier_ >> (64 - kSlotBits);
  }

  bool fill(std::span<const Term> terms) {
    terms_.fill(kNoTerm);
    for (std::uint32_t term = 0; term < terms.size(); ++term) {
      const std::string& word = terms[term].words[0];
      if (word.size() > kLongest) continue;
      const Key key = key_of((word + std::string(sizeof(Key), ' ')).data(), word.size(), 0);
      if (terms_[slot_of(key)] != kNoTerm) return false;
      keys_[slot_of(key)] = key;
      terms_[slot_of(key)] = term;
    }
    return true;
  }

  std::uint64_t multiplier_ = kOddNumber;
  std::array<Key, 1 << kSlotBits> keys_{};
  std::array<std::uint32_t, 1 << kSlotBits> terms_{};
};

}  // namespace plaudit
