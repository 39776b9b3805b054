#include <gtest/gtest.h>

#include <limits>
#include <random>

#include "plaudit/delta.h"
#include "plaudit/error.h"
#include "support/kernels.h"

namespace plaudit {
namespace {

using Bytes = std::vector<std::uint8_t>;
using Values = std::vector<std::int32_t>;

constexpr std::int32_t kMin = std::numeric_limits<std::int32_t>::min();
constexpr std::int32_t kMax = std::numeric_limits<std::int32_t>::max();

/// Runs of small steps, broken by steps at the edges of 8, 16 and 32 bits.
Values random_values(std::mt19937& random) {
  const Values edges = {127, 128, -127, -128, 255, 256, 32767, 32768, -32769, 65536, kMin, kMax};
  const auto edge_odds = 1 + random() % 40;
  Values values(random() % 120);
  std::uint32_t value = random() % 2 == 0 ? random() : kMax;
  for (std::int32_t& slot : values) {
    value += random() % edge_odds == 0 ? edges[random() % edges.size()] : random() % 255 - 127;
    slot = static_cast<std::int32_t>(value);
  }
  return values;
}

TEST(BinaryDelta, WritesTheDocumentedBytes) {
  EXPECT_EQ(delta::encode(Values{}), Bytes{});
  EXPECT_EQ(delta::encode(Values{258, 385, 258, 130}),
            (Bytes{2, 1, 0, 0, 0x7F, 0x81, 0x80, 0x80, 0xFF, 0xFF, 0xFF}));
}

TEST(BinaryDelta, EscapesADifferenceWhoseLowBitsLookSmall) {
  EXPECT_EQ(delta::encode(Values{kMax, kMin}), (Bytes{0xFF, 0xFF, 0xFF, 0x7F, 0x80, 1, 0, 0, 0}));
}

TEST(BinaryDelta, RefusesCutOffBytesAndTooLittleRoom) {
  EXPECT_THROW(delta::decode(Bytes{1, 2, 3}), Error);
  EXPECT_THROW(delta::decode(Bytes{1, 2, 3, 4, 0x80, 1, 2, 3}), Error);
  Bytes room(9);
  EXPECT_THROW(delta::encode(Values{1, 2}, std::nullopt, room), Error);
}

TEST(BinaryDelta, EveryKernelWritesThePlainBytesAndReadsThemBack) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    const Values values = random_values(random);
    std::optional<Bytes> expected;
    testing::for_each_kernel([&] {
      const Bytes bytes = delta::encode(values);
      if (!expected) expected = bytes;
      ASSERT_EQ(bytes, *expected);
      ASSERT_EQ(delta::decode(bytes), values);
    });
  }
}

TEST(BinaryDelta, PiecesOfAnySizeGiveTheSameAsTheWhole) {
  testing::for_each_kernel([] {
    std::mt19937 random(2);
    for (int round = 0; round < 300; ++round) {
      const Values values = random_values(random);
      Bytes bytes;
      std::optional<std::int32_t> previous;
      for (std::span rest(values); !rest.empty();) {
        const auto piece = rest.first(1 + random() % rest.size());
        Bytes out(delta::max_encoded_size(piece.size()));
        out.resize(delta::encode(piece, previous, out));
        bytes.insert(bytes.end(), out.begin(), out.end());
        previous = piece.back();
        rest = rest.subspan(piece.size());
      }
      ASSERT_EQ(bytes, delta::encode(values));

      Values decoded;
      previous.reset();
      for (std::span rest(bytes); !rest.empty();) {
        Values out(random() % 50);
        const auto done = delta::decode(rest.first(1 + random() % rest.size()), previous, out);
        decoded.insert(decoded.end(), out.begin(), out.begin() + done.values);
        if (!decoded.empty()) previous = decoded.back();
        rest = rest.subspan(done.bytes);
      }
      ASSERT_EQ(decoded, values);
    }
  });
}

}  // namespace
}  // namespace plaudit
