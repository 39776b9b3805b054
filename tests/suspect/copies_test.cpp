#include "suspect/copies.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <random>
#include <set>

namespace plaudit {
namespace {

using MadeUp = std::vector<std::string>;

Sketch sketch_of(const MadeUp& text) {
  const std::string joined = fmt::to_string(fmt::join(text, " "));
  WordBuffer words;
  words.append(joined);
  words.split();
  return Sketch::of(words, 0, words.size());
}

/// Of all the pairs of neighbouring words, the share that both have.
double shared_pairs(const MadeUp& one, const MadeUp& other) {
  std::array<std::set<std::string>, 2> pairs;
  for (std::size_t side = 0; const MadeUp* text : {&one, &other}) {
    for (std::string before; const std::string& word : *text) {
      pairs.at(side).insert(std::exchange(before, word) + ' ' + word);
    }
    ++side;
  }
  const auto sum = static_cast<double>(pairs[0].size() + pairs[1].size());
  pairs[0].merge(pairs[1]);
  return sum / static_cast<double>(pairs[0].size()) - 1;
}

std::vector<std::uint32_t> originals_of(const std::deque<Sketch>& sketches) {
  std::vector originals(sketches.size(), kNoOriginal);
  for (std::size_t band = 0; band < Sketch::kBands; ++band) {
    find_originals(sketches, band, originals, {});
  }
  return originals;
}

TEST(Copies, AreThoseThatShareMostPairsOfWords) {
  constexpr std::uint32_t kOriginals = 300;
  std::mt19937 random(1);
  const auto any_word = [&] { return fmt::format("w{}", random() % (1 + random() % 2000)); };
  std::vector<MadeUp> texts(kOriginals);
  for (MadeUp& text : texts) {
    std::generate_n(std::back_inserter(text), 40 + random() % 300, any_word);
  }
  for (std::uint32_t at = 0; at < kOriginals; ++at) {
    MadeUp text = texts[at];
    for (std::size_t left = text.size() / (at % 2 == 0 ? 20 : 2); left > 0; --left) {
      text[random() % text.size()] = any_word();
    }
    texts.push_back(std::move(text));
  }
  std::deque<Sketch> sketches;
  std::ranges::transform(texts, std::back_inserter(sketches), sketch_of);
  const std::vector<std::uint32_t> originals = originals_of(sketches);

  EXPECT_THAT(std::span(originals).first(kOriginals), ::testing::Each(kNoOriginal));
  int missed = 0;
  for (std::uint32_t at = 0; at < kOriginals; ++at) {
    const bool is_copy = shared_pairs(texts[at], texts[kOriginals + at]) > 0.6;
    ASSERT_EQ(is_copy, at % 2 == 0);
    const std::uint32_t found = originals[kOriginals + at];
    EXPECT_TRUE(found == kNoOriginal || (is_copy && found == at)) << at;
    missed += is_copy && found != at ? 1 : 0;
  }
  EXPECT_LE(missed, 2);
}

TEST(Copies, AreOfTheFirstAndNeverOfAStockPhrase) {
  const Sketch own = sketch_of(
      {"We loved the little garden behind the house, and the owner lent us two bicycles."});
  EXPECT_THAT(originals_of({own, own, own}), ::testing::ElementsAre(kNoOriginal, 0, 0));
  for (const MadeUp& stock :
       {MadeUp{"Great stay, would come again"}, MadeUp(40, "good"),
        MadeUp{"房间很干净，位置很好，下次还会再来"}, MadeUp{"ห้องสะอาดมากบริการดีมาก"}}) {
    EXPECT_FALSE(sketch_of(stock).may_be_copy()) << stock[0];
  }
}

}  // namespace
}  // namespace plaudit
