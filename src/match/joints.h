#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "base/made_once.h"
#include "base/string_table.h"

namespace plaudit {

/// The English words that show how a sentence is put together.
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
  Joints();
  static const Joints& english() { return made_once<Joints>(); }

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
  bool try_to_fill();
  std::size_t slot_of(std::uint64_t key) const { return key * multiplier_ >> 55; }

  std::uint64_t multiplier_ = 0x9E3779B97F4A7C15;
  std::array<std::uint64_t, 512> keys_{};
  std::array<Joint, 512> joints_{};
};

}  // namespace plaudit
