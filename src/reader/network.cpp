#include "reader/network.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "base/kernel.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "reader/network.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

#ifndef PLAUDIT_READER_NETWORK_ONCE
#define PLAUDIT_READER_NETWORK_ONCE
namespace plaudit::reader {

/// The first half of a vector hears from the left, and the second from the right.
constexpr std::size_t kHalf = kWidth / 2;
constexpr int kByteShift = kPointBits - kByteBits;
/// With this added, a shift rounds a number to an unsigned byte.
constexpr int kInputOffset = (128 << kByteShift) + (1 << (kByteShift - 1));

/// Rates lie between 0 and 1, and are shifted to 15 bits after the point.
constexpr int kMostRate = (1 << kPointBits) - 1;
constexpr int kRateShift = 15 - kPointBits;
/// Notes and gains lie between -4 and 4, and are shifted so that their product has kPointBits. A
/// layer thus adds less than 16 to a vector, and no sum overflows.
constexpr int kMostNote = (4 << kPointBits) - 1;
constexpr int kNoteShift = (15 - kPointBits) / 2;

}  // namespace plaudit::reader
#endif

HWY_BEFORE_NAMESPACE();
namespace plaudit::reader::HWY_NAMESPACE {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

// Never chosen: the plain twin runs instead.
void judge_tokens(const Model&, std::span<const std::uint32_t>, Heading, KernelRoom&, Judgement*) {}

#else

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::int16_t, kHalf>;
using Vector = hn::Vec<Tag>;
constexpr std::size_t kLanes = hn::MaxLanes(Tag());

/// Adds to each lane the products of two unsigned bytes with two signed ones.
HWY_INLINE Vector add_products(Vector sum, Vector inputs, Vector weights) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3  // Highway 1.0.3 has no name for this instruction.
#if HWY_TARGET <= HWY_AVX2
  sum += Vector{_mm256_maddubs_epi16(inputs.raw, weights.raw)};
#else
  sum += Vector{_mm_maddubs_epi16(inputs.raw, weights.raw)};
#endif
  asm volatile("" : "+x"(sum.raw));  // Or GCC multiplies far ahead, and runs out of registers.
  return sum;
#else
  const auto low_byte = hn::Set(Tag(), 0xFF);
  sum += hn::And(inputs, low_byte) * hn::ShiftRight<8>(hn::ShiftLeft<8>(weights));
  return sum + hn::And(hn::ShiftRight<8>(inputs), low_byte) * hn::ShiftRight<8>(weights);
#endif
}

HWY_INLINE Vector clamp(Vector value, int least, int most) {
  return hn::Min(hn::Max(value, hn::Set(Tag(), least)), hn::Set(Tag(), most));
}

/// Stores some channels of a token's vector, which has kInputOffset added, as unsigned bytes.
HWY_INLINE void store_inputs(Vector values, std::size_t channel, std::uint8_t* inputs) {
  const hn::Rebind<std::uint8_t, Tag> narrow;
  const auto bytes = hn::DemoteTo(narrow, hn::ShiftRight<kByteShift>(values));
  hn::StoreU(bytes, narrow, inputs + channel);
  if (channel == 0) hn::StoreU(bytes, narrow, inputs + kWidth);
}

template <class Wide>
HWY_INLINE auto broadcast_four(Wide wide, const std::uint8_t* bytes) {
  std::int32_t four = 0;
  std::memcpy(&four, bytes, sizeof four);
  return hn::Set(wide, four);
}

template <class Sums, std::size_t kOutputs>
HWY_INLINE void store_outputs(Sums sums, const Arranged<kOutputs>& projection, std::size_t at,
                              std::int16_t* outputs) {
  const hn::DFromV<Sums> tag;
  const auto scaled = hn::MulFixedPoint15(sums, hn::Load(tag, projection.scales + at));
  hn::Store(hn::SaturatedAdd(scaled, hn::Load(tag, projection.biases + at)), tag, outputs + at);
}

/// Projects `count` tokens' inputs, and a few past them. A tile of kTokens by kVectors sums stays
/// in registers, so each weight that is loaded serves kTokens tokens.
template <std::size_t kTokens, std::size_t kVectors, std::size_t kOutputs>
HWY_INLINE void project_by_pairs(const Arranged<kOutputs>& projection, std::size_t count,
                                 KernelRoom& room) {
  const Tag tag;
  const hn::Repartition<std::int32_t, Tag> wide;
  const hn::Repartition<std::int8_t, Tag> narrow;
  const auto* const bytes = reinterpret_cast<const std::int8_t*>(projection.pairs);
  for (std::size_t token = 0; token < count; token += kTokens) {
    for (std::size_t output = 0; output < kOutputs; output += kVectors * kLanes) {
      Vector sums[kTokens][kVectors];
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kTokens * kVectors; ++i) {
        sums[i / kVectors][i % kVectors] =
            hn::Load(tag, projection.starts + output + i % kVectors * kLanes);
      }
#pragma GCC unroll 16
      for (std::size_t pair = 0; pair < kWidth / 2; ++pair) {
#pragma GCC unroll 8
        for (std::size_t v = 0; v < kVectors; ++v) {
          const auto weights = hn::BitCast(
              tag, hn::Load(narrow, bytes + 2 * (pair * kOutputs + output + v * kLanes)));
#pragma GCC unroll 8
          for (std::size_t t = 0; t < kTokens; ++t) {
            const auto inputs = broadcast_four(wide, room.inputs[token + t] + 2 * pair);
            sums[t][v] = add_products(sums[t][v], hn::BitCast(tag, inputs), weights);
          }
        }
      }
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kTokens * kVectors; ++i) {
        store_outputs(sums[i / kVectors][i % kVectors], projection, output + i % kVectors * kLanes,
                      room.projected[token + i / kVectors]);
      }
    }
  }
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
/// The same with VNNI, which adds four products to a lane in one instruction.
template <std::size_t kOutputs>
HWY_INLINE void project_by_fours(const Arranged<kOutputs>& projection, std::size_t count,
                                 KernelRoom& room) {
  constexpr std::size_t kTokens = 4;
  constexpr std::size_t kVectors = kOutputs / kLanes;
  const hn::Rebind<std::int32_t, Tag> wide;
  const hn::Repartition<std::int8_t, decltype(wide)> narrow;
  const auto* const bytes = reinterpret_cast<const std::int8_t*>(projection.fours);
  for (std::size_t token = 0; token < count; token += kTokens) {
    asm volatile("" ::: "memory");  // Or GCC copies the weights to the stack before the loop.
    hn::Vec<decltype(wide)> sums[kTokens][kVectors];
#pragma GCC unroll 24
    for (std::size_t i = 0; i < kTokens * kVectors; ++i) {
      sums[i / kVectors][i % kVectors] =
          hn::Load(wide, projection.wide_starts + i % kVectors * kLanes);
    }
#pragma GCC unroll 8
    for (std::size_t four = 0; four < kWidth / 4; ++four) {
#pragma GCC unroll 8
      for (std::size_t v = 0; v < kVectors; ++v) {
        const auto weights = hn::Load(narrow, bytes + 4 * (four * kOutputs + v * kLanes));
#pragma GCC unroll 8
        for (std::size_t t = 0; t < kTokens; ++t) {
          const auto inputs = broadcast_four(wide, room.inputs[token + t] + 4 * four);
          // Highway's plain AVX-512 target does not let the compiler name this instruction.
          asm volatile("vpdpbusd %2, %1, %0"
                       : "+v"(sums[t][v].raw)
                       : "v"(inputs.raw), "v"(weights.raw));
        }
      }
    }
#pragma GCC unroll 4
    for (std::size_t t = 0; t < kTokens; ++t) {
      std::int16_t* const outputs = room.projected[token + t];
      if constexpr (kVectors == 1) {
        store_outputs(hn::DemoteTo(Tag(), sums[t][0]), projection, 0, outputs);
      } else {
#pragma GCC unroll 4
        for (std::size_t v = 0; v < kVectors; v += 2) {
          const hn::Vec512<std::int16_t> both{
              _mm512_packs_epi32(sums[t][v].raw, sums[t][v + 1].raw)};
          store_outputs(both, projection, v * kLanes, outputs);
        }
      }
    }
  }
}
#endif

template <std::size_t kOutputs>
HWY_INLINE void project(const Arranged<kOutputs>& projection, std::size_t count, KernelRoom& room) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  if (__builtin_cpu_supports("avx512vnni")) return project_by_fours(projection, count, room);
#endif
  // These tiles fill sixteen registers.
  constexpr std::size_t kVectors = std::min<std::size_t>(3, kOutputs / kHalf);
  project_by_pairs<kVectors == 3 ? 3 : 4, kVectors>(projection, count, room);
}

/// Lets some channels of a token hear their memory, and then change it.
HWY_INLINE void step(KernelRoom& room, std::size_t token, std::size_t channel, Vector& memory) {
  const Tag tag;
  const std::int16_t* const projected = room.projected[token] + channel;
  const auto bounded = [&](const std::int16_t* values) HWY_ATTR {
    return hn::ShiftLeft<kNoteShift>(clamp(hn::Load(tag, values), -kMostNote, kMostNote));
  };
  const auto rate = hn::ShiftLeft<kRateShift>(clamp(hn::Load(tag, projected), 0, kMostRate));
  const auto heard = hn::MulFixedPoint15(bounded(projected + 2 * kWidth), memory);
  const auto vector = hn::Add(hn::Load(tag, room.vectors[token] + channel), heard);
  hn::Store(vector, tag, room.vectors[token] + channel);
  store_inputs(vector, channel, room.inputs[token]);
  memory = hn::Add(memory, hn::MulFixedPoint15(rate, hn::Sub(bounded(projected + kWidth), memory)));
}

void judge_tokens(const Model& model, std::span<const std::uint32_t> rows, Heading heading,
                  KernelRoom& room, Judgement* judgements) {
  const Tag tag;
  const hn::Rebind<std::int8_t, Tag> narrow;
  const auto offset = hn::Set(tag, kInputOffset);
  const std::size_t count = rows.size();
  const Row* const table = model.rows();
  for (std::size_t at = 0; at < kWidth; at += kLanes) {
    const auto under =
        hn::Add(offset, hn::LoadU(tag, model.headings[static_cast<std::size_t>(heading)] + at));
    for (std::size_t token = 0; token < count; ++token) {
      const auto row = hn::PromoteTo(tag, hn::LoadU(narrow, table[rows[token]].values + at));
      const auto vector = hn::Add(hn::ShiftLeft<kByteShift>(row), under);
      hn::Store(vector, tag, room.vectors[token] + at);
      store_inputs(vector, at, room.inputs[token]);
    }
  }
  for (const auto& layer : room.layers) {
    project(layer, count, room);
    for (std::size_t at = 0; at < kHalf; at += kLanes) {
      Vector from_left = hn::Zero(tag);
      Vector from_right = hn::Zero(tag);
      for (std::size_t token = 0; token < count; ++token) {
        step(room, token, at, from_left);
        step(room, count - 1 - token, kHalf + at, from_right);
      }
    }
  }
  project(room.hidden, count, room);
  for (std::size_t token = 0; token < count; ++token) {
    for (std::size_t at = 0; at < kWidth; at += kLanes) {
      const auto positive = hn::Max(hn::Load(tag, room.projected[token] + at), hn::Zero(tag));
      store_inputs(hn::SaturatedAdd(positive, offset), at, room.inputs[token]);
    }
  }
  project(room.head, count, room);
  for (std::size_t token = 0; token < count; ++token) {
    std::memcpy(judgements + token, room.projected[token], sizeof(Judgement));
  }
}

#endif
}  // namespace plaudit::reader::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plaudit::reader {
namespace {

using PlainVector = std::array<int, kWidth>;

int times_fraction(int a, int b) { return (a * b + (1 << 14)) >> 15; }

template <std::size_t kOutputs>
std::array<int, kOutputs> project_plainly(const Projection<kOutputs>& projection,
                                          const PlainVector& vector, int least_input = -128) {
  std::array<int, kOutputs> sums{};
  for (std::size_t input = 0; input < kWidth; ++input) {
    const int rounded = (vector[input] + (1 << (kByteShift - 1))) >> kByteShift;
    const int byte = std::clamp(rounded, least_input, 127);
    for (std::size_t output = 0; output < kOutputs; ++output) {
      sums[output] += byte * projection.weights[output][input];
    }
  }
  for (std::size_t output = 0; output < kOutputs; ++output) {
    const int scaled = times_fraction(sums[output], projection.scales[output]);
    sums[output] = std::clamp(scaled + projection.biases[output], INT16_MIN, INT16_MAX);
  }
  return sums;
}

void judge_plainly(const Model& model, std::span<const std::uint32_t> rows, Heading heading,
                   Judgement* judgements) {
  const std::size_t count = rows.size();
  std::vector<PlainVector> vectors(count);
  for (std::size_t token = 0; token < count; ++token) {
    for (std::size_t at = 0; at < kWidth; ++at) {
      vectors[token][at] = (model.rows()[rows[token]].values[at] << kByteShift) +
                           model.headings[static_cast<std::size_t>(heading)][at];
    }
  }
  const auto bounded = [](int value) {
    return std::clamp(value, -kMostNote, kMostNote) << kNoteShift;
  };
  std::vector<std::array<int, 3 * kWidth>> projected(count);
  for (const auto& layer : model.layers) {
    for (std::size_t token = 0; token < count; ++token) {
      projected[token] = project_plainly(layer, vectors[token]);
    }
    for (std::size_t at = 0; at < kWidth; ++at) {
      int memory = 0;
      for (std::size_t step = 0; step < count; ++step) {
        const std::size_t token = at < kHalf ? step : count - 1 - step;
        const int rate = std::clamp(projected[token][at], 0, kMostRate) << kRateShift;
        vectors[token][at] += times_fraction(bounded(projected[token][2 * kWidth + at]), memory);
        memory += times_fraction(rate, bounded(projected[token][kWidth + at]) - memory);
      }
    }
  }
  for (std::size_t token = 0; token < count; ++token) {
    const auto out = project_plainly(model.head, project_plainly(model.hidden, vectors[token]), 0);
    judgements[token] = {static_cast<std::int16_t>(out[0]), static_cast<std::int16_t>(out[1]),
                         static_cast<std::int16_t>(out[2]), static_cast<std::int16_t>(out[3])};
  }
}

template <std::size_t kOutputs>
void arrange(const Projection<kOutputs>& projection, Arranged<kOutputs>& arranged) {
  for (std::size_t output = 0; output < kOutputs; ++output) {
    // Packing two vectors of 16 sums takes four from each in turn.
    const std::size_t in_both = output % 8 / 4 * 16 + output % 32 / 8 * 4 + output % 4;
    const std::size_t lane = kOutputs < 32 ? output : output / 32 * 32 + in_both;
    int sum = 0;
    for (std::size_t input = 0; input < kWidth; ++input) {
      const std::int8_t weight = projection.weights[output][input];
      arranged.pairs[(input / 2 + kHalf - output % 2) % kHalf][output][input % 2] = weight;
      arranged.fours[input / 4][lane][input % 4] = weight;
      sum += weight;
    }
    arranged.wide_starts[lane] = arranged.starts[output] = -128 * sum;
    arranged.scales[output] = projection.scales[output];
    arranged.biases[output] = projection.biases[output];
  }
}

}  // namespace

Network::Network(const Model& model) : model_(model) {
  for (std::size_t at = 0; at < kLayers; ++at) arrange(model.layers[at], room_.layers[at]);
  arrange(model.hidden, room_.hidden);
  arrange(model.head, room_.head);
}

void Network::judge(std::span<const std::uint32_t> rows, Heading heading, Judgement* judgements) {
  if (plain_kernel_chosen()) return judge_plainly(model_, rows, heading, judgements);
  PLAUDIT_CHOSEN(judge_tokens)(model_, rows, heading, room_, judgements);
}

}  // namespace plaudit::reader
#endif
