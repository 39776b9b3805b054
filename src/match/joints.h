#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "base/string_table.h"

namespace plaudit {

/// The words that show how a sentence is put together.
enum class Joint : std::uint8_t {
  kNone,
  kAnd,
  kBut,
  kThe,      ///< It opens a noun phrase.
  kSpeaker,  ///< "I", "we"
  kIs,       ///< It links a subject to what is said of it.
  kVery,     ///< It may stand inside a list of adjectives.
  kOpener,   ///< Another word that has a capital only where it starts a sentence.
};

/// Looks a word up with one probe and no branch. Words of up to eight bytes are their own keys.
class Joints {
 public:
  using Words = std::vector<std::pair<std::string_view, Joint>>;

  explicit Joints(const Words& words = {}) {
    // About one multiplier in thirty gives every word a slot of its own.
    while (!try_to_fill(words)) multiplier_ = multiplier_ * 0xD6E8FEB86659FD93 + 2;
  }

  /// `word` is from a WordBuffer.
  Joint operator()(std::string_view word) const {
    const std::uint64_t key =
        load_eight_bytes(word.data()) & kFirstBytes[std::min<std::size_t>(word.size(), 8)];
    const std::size_t slot = slot_of(key);
    const bool starts_alike = keys_[slot] == key;
    const bool fits = word.size() <= 8;
    return (starts_alike & fits) ? joints_[slot] : Joint::kNone;
  }

 private:
  bool try_to_fill(const Words& words) {
    keys_.fill(0);
    for (const auto& [word, joint] : words) {
      const std::uint64_t key = first_eight_bytes(word);
      const std::uint64_t held = std::exchange(keys_[slot_of(key)], key);
      if (held != 0 && held != key) return false;
      joints_[slot_of(key)] = joint;
    }
    return true;
  }
  std::size_t slot_of(std::uint64_t key) const { return key * multiplier_ >> 55; }

  std::uint64_t multiplier_ = 0x9E3779B97F4A7C15;
  std::array<std::uint64_t, 512> keys_{};
  std::array<Joint, 512> joints_{};
};

}  // namespace plaudit
