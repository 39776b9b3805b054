#include "match/joints.h"

#include <cstring>
#include <utility>

#include "match/english.h"

namespace plaudit {

Joints::Joints() {
  // About one multiplier in thirty gives every word a slot of its own.
  while (!try_to_fill()) multiplier_ = multiplier_ * 0xD6E8FEB86659FD93 + 2;
}

bool Joints::try_to_fill() {
  constexpr std::pair<Joint, std::string_view> kLists[] = {
      {Joint::kAnd, "and because"},
      {Joint::kBut, "but however although though whereas yet except while"},
      {Joint::kThe, "the our my their his her"},
      {Joint::kSpeaker, "i we"},
      {Joint::kIs, "is was are were has had have s"},
      {Joint::kVery,
       "very really so quite too super pretty also not a an or nor bit little rather"},
      {Joint::kOpener, "it they there this no when if only all would"},
  };
  keys_.fill(0);
  for (const auto& [joint, list] : kLists) {
    for (const std::string& word : words_in(list)) {
      std::uint64_t key = 0;
      std::memcpy(&key, word.data(), word.size());
      if (std::exchange(keys_[slot_of(key)], key) != 0) return false;
      joints_[slot_of(key)] = joint;
    }
  }
  return true;
}

}  // namespace plaudit
