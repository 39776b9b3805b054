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

/// A Projection in the orders in which the kernels load it. They make their inputs unsigned by
/// adding 128, so each sum starts at -128 times the sum of its weights.
template <std::size_t kOutputs>
struct alignas(64) Arranged {
  /// At step n, even outputs take the nth pair of inputs and odd ones the next. A load can copy 32
  /// bits to all lanes at no cost, but not 16.
  std::int8_t pairs[kWidth / 2][kOutputs][2];
  std::int8_t fours[kWidth / 4][kOutputs][4];
  std::int32_t wide_starts[kOutputs];
  std::int16_t starts[kOutputs];
  alignas(64) std::int16_t scales[kOutputs];
  alignas(64) std::int16_t biases[kOutputs];
};

/// What the vector kernels work with. They take tokens several at a time, so some room is spare.
struct alignas(64) KernelRoom {
  static constexpr std::size_t kTokens = kMostSentenceTokens + 8;

  Arranged<3 * kWidth> layers[kLayers];
  Arranged<kWidth> hidden;
  Arranged<kHeadOutputs> head;
  std::int16_t vectors[kTokens][kWidth];
  std::int16_t projected[kTokens][3 * kWidth];
  /// The first half is stored again at the end, so that the last pair has a next one.
  std::uint8_t inputs[kTokens][kWidth + kWidth / 2];
};

class Network {
 public:
  explicit Network(const Model& model);

  /// Judges the tokens of one sentence, given as their rows.
  void judge(std::span<const std::uint32_t> rows, Heading heading, Judgement* judgements);

 private:
  KernelRoom room_{};
  const Model& model_;
};

}  // namespace plaudit::reader
