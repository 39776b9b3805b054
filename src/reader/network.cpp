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
void judge_tokens(const Model&, std::span<const std::uint32_t>, Heading, NetworkRoom&, Judgement*) {
}

#else

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::int16_t, kHalf>;
using Vector = hn::Vec<Tag>;
constexpr std::size_t kLanes = hn::MaxLanes(Tag());

/// Adds to each lane the products of two unsigned bytes with two signed ones.
HWY_INLINE Vector add_products(Vector sum, Vector inputs, Vector weights) {
#if HWY_ARCH_X86  // Highway 1.0.3 has no name for this instruction.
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

/// Rounds a vector to pairs of unsigned bytes. Each pair is stored twice, because a load can copy
/// 32 bits to all lanes at no cost, but not 16.
HWY_INLINE void store_inputs(const std::int16_t* vector, int least, std::uint32_t* inputs) {
  const Tag tag;
  const hn::Repartition<std::uint32_t, Tag> wide;
  const hn::Half<hn::RebindToUnsigned<Tag>> half;
  const auto to_byte = [&](const std::int16_t* values) HWY_ATTR {
    const auto offset = hn::Set(tag, (128 << kByteShift) + (1 << (kByteShift - 1)));
    const auto rounded =
        hn::ShiftRight<kByteShift>(hn::SaturatedAdd(hn::Load(tag, values), offset));
    return clamp(rounded, 128 + least, 255);
  };
  for (std::size_t at = 0; at < kHalf; at += kLanes) {
    const auto pairs =
        hn::BitCast(hn::RebindToUnsigned<Tag>(),
                    hn::Or(to_byte(vector + at), hn::ShiftLeft<8>(to_byte(vector + kHalf + at))));
    const auto lower = hn::PromoteTo(wide, hn::LowerHalf(half, pairs));
    const auto upper = hn::PromoteTo(wide, hn::UpperHalf(half, pairs));
    hn::Store(hn::Or(lower, hn::ShiftLeft<16>(lower)), wide, inputs + at);
    hn::Store(hn::Or(upper, hn::ShiftLeft<16>(upper)), wide, inputs + at + kLanes / 2);
  }
}

/// Projects `count` tokens' inputs, and a few past them. A tile of kTokens by kVectors sums stays
/// in registers, so each weight that is loaded serves kTokens tokens.
template <std::size_t kTokens, std::size_t kVectors, std::size_t kOutputs>
HWY_INLINE void project(const Projection<kOutputs>& projection, std::size_t count,
                        NetworkRoom& room) {
  const Tag tag;
  const hn::Repartition<std::uint32_t, Tag> wide;
  const hn::Repartition<std::int8_t, Tag> narrow;
  for (std::size_t token = 0; token < count; token += kTokens) {
    for (std::size_t output = 0; output < kOutputs; output += kVectors * kLanes) {
      Vector sums[kTokens][kVectors];
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kTokens * kVectors; ++i) {
        sums[i / kVectors][i % kVectors] =
            hn::Load(tag, projection.offsets + output + i % kVectors * kLanes);
      }
#pragma GCC unroll 16
      for (std::size_t pair = 0; pair < kHalf; ++pair) {
#pragma GCC unroll 8
        for (std::size_t v = 0; v < kVectors; ++v) {
          const auto* const bytes = &projection.weights[0][0][0];
          const auto weights = hn::BitCast(
              tag, hn::Load(narrow, bytes + 2 * (pair * kOutputs + output + v * kLanes)));
#pragma GCC unroll 8
          for (std::size_t t = 0; t < kTokens; ++t) {
            const auto inputs = hn::BitCast(tag, hn::Set(wide, room.inputs[token + t][pair]));
            sums[t][v] = add_products(sums[t][v], inputs, weights);
          }
        }
      }
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kTokens * kVectors; ++i) {
        const std::size_t at = output + i % kVectors * kLanes;
        const auto scaled = hn::MulFixedPoint15(sums[i / kVectors][i % kVectors],
                                                hn::Load(tag, projection.scales + at));
        hn::Store(hn::SaturatedAdd(scaled, hn::Load(tag, projection.biases + at)), tag,
                  room.projected[token + i / kVectors] + at);
      }
    }
  }
}

HWY_INLINE void step(const std::int16_t* projected, std::int16_t* vector, Vector& memory) {
  const Tag tag;
  const auto bounded = [&](const std::int16_t* values) HWY_ATTR {
    return hn::ShiftLeft<kNoteShift>(clamp(hn::Load(tag, values), -kMostNote, kMostNote));
  };
  const auto rate = hn::ShiftLeft<kRateShift>(clamp(hn::Load(tag, projected), 0, kMostRate));
  const auto heard = hn::MulFixedPoint15(bounded(projected + 2 * kWidth), memory);
  hn::Store(hn::Add(hn::Load(tag, vector), heard), tag, vector);
  memory = hn::Add(memory, hn::MulFixedPoint15(rate, hn::Sub(bounded(projected + kWidth), memory)));
}

void judge_tokens(const Model& model, std::span<const std::uint32_t> rows, Heading heading,
                  NetworkRoom& room, Judgement* judgements) {
  const Tag tag;
  const hn::Rebind<std::int8_t, Tag> narrow;
  const std::size_t count = rows.size();
  const Row* const table = model.rows();
  const std::int16_t* const under = model.headings[static_cast<std::size_t>(heading)];
  for (std::size_t token = 0; token < count; ++token) {
    for (std::size_t at = 0; at < kWidth; at += kLanes) {
      const auto row = hn::PromoteTo(tag, hn::LoadU(narrow, table[rows[token]].values + at));
      hn::Store(hn::Add(hn::ShiftLeft<kByteShift>(row), hn::LoadU(tag, under + at)), tag,
                room.vectors[token] + at);
    }
  }
  const auto take_inputs = [&](const auto& source, int least) HWY_ATTR {
    for (std::size_t token = 0; token < count; ++token) {
      store_inputs(source[token], least, room.inputs[token]);
    }
  };
  for (const auto& layer : model.layers) {
    take_inputs(room.vectors, -128);
    project<3, 3>(layer, count, room);
    for (std::size_t at = 0; at < kHalf; at += kLanes) {
      Vector from_left = hn::Zero(tag);
      Vector from_right = hn::Zero(tag);
      for (std::size_t token = 0, mirror = count - 1; token < count; ++token, --mirror) {
        step(room.projected[token] + at, room.vectors[token] + at, from_left);
        step(room.projected[mirror] + kHalf + at, room.vectors[mirror] + kHalf + at, from_right);
      }
    }
  }
  take_inputs(room.vectors, -128);
  project<4, 2>(model.hidden, count, room);
  take_inputs(room.projected, 0);
  project<4, 1>(model.head, count, room);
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
      sums[output] += byte * projection.weights[input % kHalf][output][input / kHalf];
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

}  // namespace

void judge(const Model& model, std::span<const std::uint32_t> rows, Heading heading,
           NetworkRoom& room, Judgement* judgements) {
  if (plain_kernel_chosen()) return judge_plainly(model, rows, heading, judgements);
  PLAUDIT_CHOSEN(judge_tokens)(model, rows, heading, room, judgements);
}

}  // namespace plaudit::reader
#endif
