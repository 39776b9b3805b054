// The network. Each token starts as its row of the model, plus a vector for the heading. In each
// layer, one memory runs through the sentence from the left and another from the right. A token
// says how much of each memory to replace, with what, and by how much to multiply what it finds
// there before adding that to its own vector:
//
//     rate, note, gain = projection(vector)
//     vector += gain * memory
//     memory += rate * (note - memory)
//
// So "not" can turn the word after it, "dirty" can reach "room", and "but" can stop both.
#pragma once

#include <cstdint>
#include <span>

#include "reader/model.h"
#include "reader/tokenizer.h"

namespace plaudit::reader {

/// What is said at one token. These are logits, with kPointBits after the point.
struct Judgement {
  std::int16_t polarity;   ///< Praise rather than complaint.
  std::int16_t view;       ///< Either of them rather than neither.
  std::int16_t strength;   ///< "Superb" rather than "fine".
  std::int16_t attention;  ///< How much it counts in its clause.

  bool operator==(const Judgement&) const = default;
};

/// The kernel's working room. It takes tokens several at a time, so there is some to spare.
struct alignas(64) NetworkRoom {
  static constexpr std::size_t kTokens = kMostSentenceTokens + 8;

  std::int16_t vectors[kTokens][kWidth];
  std::int16_t projected[kTokens][3 * kWidth];
  std::uint32_t inputs[kTokens][kWidth / 2];
};

/// Judges the tokens of one sentence, given as their rows.
void judge(const Model& model, std::span<const std::uint32_t> rows, Heading heading,
           NetworkRoom& room, Judgement* judgements);

}  // namespace plaudit::reader
