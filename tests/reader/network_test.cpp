#include "reader/network.h"

#include <gmock/gmock.h>

#include <memory>
#include <random>

#include "support/kernels.h"

namespace plaudit::reader {
namespace {

constexpr std::size_t kRandomRows = 64;

/// A whole weights file.
struct RandomModel {
  Model model;
  Slot slot;
  Row rows[kRandomRows];
};

/// Any weights that keep the limits in model.h. The largest make sums that only just fit.
template <std::size_t kOutputs>
void randomize(Projection<kOutputs>& projection, std::mt19937& random) {
  for (std::size_t output = 0; output < kOutputs; ++output) {
    const int most = random() % 2 == 0 ? 63 : 12;
    int left = 255;
    for (std::size_t step = 0, input = random(); step < kWidth; ++step, ++input) {
      const int size = std::min<int>(left, random() % 2 == 0 ? most : random() % most);
      const int weight = random() % 2 == 0 ? size : -size;
      projection.weights[output][input % kWidth] = weight;
      left -= size;
    }
    projection.scales[output] = random() % 32768 >> random() % 5;
    projection.biases[output] = static_cast<std::int16_t>(random()) >> random() % 8;
  }
}

void expect_kernels_agree(Network& network, std::size_t row_count, std::mt19937& random) {
  std::vector<std::uint32_t> rows(1 + random() % (random() % 8 == 0 ? kMostSentenceTokens : 12));
  for (std::uint32_t& row : rows) row = random() % row_count;
  const auto heading = static_cast<Heading>(random() % 3);
  std::vector<Judgement> expected;
  testing::for_each_kernel([&] {
    std::vector<Judgement> found(rows.size());
    network.judge(rows, heading, found.data());
    if (expected.empty()) expected = found;
    EXPECT_EQ(found, expected);
  });
}

TEST(Network, KernelsAgreeOnTheBuiltInModel) {
  std::mt19937 random(1);
  const auto network = std::make_unique<Network>(built_in_model());
  for (int round = 0; round < 40; ++round) {
    expect_kernels_agree(*network, built_in_model().row_count, random);
  }
}

TEST(Network, KernelsAgreeOnExtremeWeights) {
  std::mt19937 random(2);
  for (int round = 0; round < 40; ++round) {
    const auto file = std::make_unique<RandomModel>();
    for (auto& layer : file->model.layers) randomize(layer, random);
    randomize(file->model.hidden, random);
    randomize(file->model.head, random);
    for (auto& heading : file->model.headings) {
      for (std::int16_t& value : heading) value = static_cast<int>(random() % 4096) - 2048;
    }
    for (Row& row : file->rows) {
      for (std::int8_t& value : row.values) value = static_cast<std::int8_t>(random());
    }
    expect_kernels_agree(*std::make_unique<Network>(file->model), kRandomRows, random);
  }
}

}  // namespace
}  // namespace plaudit::reader
