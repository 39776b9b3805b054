#include <gtest/gtest.h>

#include <array>
#include <bitset>
#include <random>

#include "index/merge_policy.h"
#include "index/pair_filter.h"
#include "index/postings.h"
#include "index/stream_block.h"
#include "index/text_marks.h"
#include "plaudit/error.h"
#include "support/kernels.h"
#include "support/random_text.h"

namespace plaudit::index {
namespace {

const std::string kPath = "test";

/// Pads the bytes as a file's are.
ByteReader reader_of(Bytes& bytes) {
  bytes.resize(bytes.size() + kPadding);
  return {ByteSpan(bytes).first(bytes.size() - kPadding), kPath};
}

TEST(IndexStream, EndsABlockWithThePlacesOfItsDashes) {
  std::vector<MarkedWord> words = {{1, true}, {2, false}, {3, false}, {4, false}};
  words[1].set_follows_dash();
  words[3].set_follows_dash();
  StreamBlockWriter writer;
  writer.add(0, words);
  Bytes bytes = writer.finish();
  EXPECT_EQ(bytes, (Bytes{4, 1, 0, 4, 0, 1, 2, 3, 4, 1, 1, 2}));
  const std::string path = "segment";
  StreamBlock block;
  block.decode({bytes, path}, 5, 1);
  EXPECT_TRUE(std::ranges::equal(block.after_dashes(), std::array{1U, 3U}));
  bytes.back() = 3;
  EXPECT_THROW(block.decode({bytes, path}, 5, 1), Error);
}

TEST(IndexPostings, HaveTheDocumentedBytes) {
  Bytes bytes;
  encode_postings({std::vector{3, 5, 300}, std::vector{1U, 4U, 2U}}, bytes);
  EXPECT_EQ(bytes, (Bytes{3, 3, 0, 0, 0, 2, 0x80, 0x27, 1, 0, 0, 2, 0x1C}));
  EXPECT_THROW(PostingsDecoder().decode(reader_of(bytes), 300), Error);
}

TEST(IndexPostings, ComeBackWithCountsOfEveryWidth) {
  std::mt19937 random(1);
  PostingsDecoder decoder;
  for (int width = 0; width < 32; ++width) {
    std::vector<std::int32_t> entities(1 + random() % 200);
    std::vector<std::uint32_t> counts;
    std::int32_t last = 0;
    for (std::int32_t& entity : entities) {
      entity = last += 1 + random() % 150;
      counts.push_back(1 + random() % (std::uint64_t{1} << width));
    }
    Bytes bytes;
    encode_postings({entities, counts}, bytes);
    const Postings decoded = decoder.decode(reader_of(bytes), last + 1);
    EXPECT_TRUE(std::ranges::equal(decoded.owners, entities));
    EXPECT_TRUE(std::ranges::equal(decoded.counts, counts));
  }
}

/// Returns the marks, having checked that they give the text back.
Bytes marks_of(const std::string& text) {
  WordBuffer words(WordBuffer::Positions::kKeep);
  words.append("An earlier text");
  words.append(text);
  words.split();
  Bytes marks;
  put_marks(text, words, words.first_word(1), words.size(), marks);

  Spellings spellings;
  std::vector<std::uint32_t> numbers;
  for (std::uint32_t word = words.first_word(1); word < words.size(); ++word) {
    numbers.push_back(numbers.size());
    spellings.add(words[word]);
  }
  Bytes padded = marks;
  ByteReader in = reader_of(padded);
  std::span<const std::uint32_t> rest = numbers;
  TextRestorer restorer;
  restorer.append(in, rest, spellings);
  EXPECT_EQ(restorer.view(), text);
  EXPECT_TRUE(in.at_end() && rest.empty());
  return marks;
}

TEST(IndexText, HasTheDocumentedBytes) {
  EXPECT_EQ(marks_of("Great view, but it wasn't OK."),
            (Bytes{0x07, 0x13, 0x1D, 7, ' ', 'w', 'a', 's', 'n', '\'', 't', 0x0C, 1, ' ', 0x0E}));
}

TEST(IndexText, AnyTextComesBackExactly) {
  constexpr auto kPieces = std::to_array<std::string_view>({" ",
                                                            " ",
                                                            " ",
                                                            ". ",
                                                            ", ",
                                                            ".",
                                                            "-",
                                                            "\r\n",
                                                            "\t",
                                                            "a",
                                                            "I",
                                                            "the",
                                                            "The",
                                                            "WIFI",
                                                            "iPhone",
                                                            "42",
                                                            "wasn't",
                                                            "wasn t",
                                                            "Straße",
                                                            "ﬁne",
                                                            "İ",
                                                            "É",
                                                            "e\u0301",
                                                            "Тихо",
                                                            "好",
                                                            "，",
                                                            "👍",
                                                            "½",
                                                            "㍿",
                                                            "<br/>",
                                                            "&amp;",
                                                            "&#x41;",
                                                            "\u00AD",
                                                            "\u200B",
                                                            "Ａ",
                                                            "wifi가",
                                                            "antidisestablishmentarianism",
                                                            "a b c d e f g h i j k l m n o p q r s",
                                                            std::string_view("\0", 1)});
  std::mt19937 random(1);
  for (int round = 0; round < 5000 && !HasFailure(); ++round) {
    const std::string text = testing::random_text(random, kPieces, 24);
    const Bytes fast = marks_of(text);
    if (round % 10 == 0) testing::for_each_kernel([&] { EXPECT_EQ(marks_of(text), fast); });
  }
}

TEST(IndexStream, HasTheDocumentedBytes) {
  StreamBlockWriter writer;
  writer.add(4, std::vector<MarkedWord>{{7, true}, {500, false}});
  writer.add(9, std::vector<MarkedWord>{{13000, true}});
  EXPECT_EQ(writer.finish(), (Bytes{3, 2, 4, 2, 5, 1, 2, 7, 0xD1, 0xFF, 5, 0x24, 0xF8, 2}));
}

TEST(IndexStream, EveryKernelDecodesWhatWasWritten) {
  const std::vector<std::uint32_t> edges = {0, 207, 208, 463, 464, 12239, 12240, 12496, 9'999'999};
  testing::for_each_kernel([&] {
    std::mt19937 random(2);
    StreamBlockWriter writer;
    StreamBlock block;
    for (int round = 0; round < 200; ++round) {
      std::vector<std::uint32_t> numbers(1 + random() % 700);
      const int most_bits = 1 + round % 23;
      for (std::uint32_t& number : numbers) {
        number = random() % 8 == 0 ? edges[random() % edges.size()] : random() % (1U << most_bits);
        writer.add(0, std::array{MarkedWord(number, number % 3 == 0)});
      }
      Bytes bytes = writer.finish();
      block.decode(reader_of(bytes), edges.back() + 1, 1);
      ASSERT_EQ(std::vector(block.numbers(), block.numbers() + block.size()), numbers);
      for (std::uint32_t word = 0; word < block.size(); ++word) {
        ASSERT_EQ(block.starts_clause(word), numbers[word] % 3 == 0);
      }
    }
  });
}

TEST(IndexStream, RefusesAWordThatIsNotInTheDictionary) {
  for (const std::uint32_t number : {5, 208, 12239, 12240, 12495, 50000}) {
    StreamBlockWriter writer;
    writer.add(0, std::array{MarkedWord(number, true)});
    Bytes bytes = writer.finish();
    const ByteReader in = reader_of(bytes);
    EXPECT_NO_THROW(StreamBlock().decode(in, number + 1, 1));
    EXPECT_THROW(StreamBlock().decode(in, number, 1), Error);
  }
}

TEST(IndexStream, EveryKernelFindsTheSamePairFilter) {
  std::mt19937 random(4);
  for (int round = 0; round < 100; ++round) {
    std::vector<std::uint32_t> followers(100);
    for (std::uint32_t& bits : followers) bits = round == 0 ? ~0U : random() >> random() % 32;
    std::vector<std::uint32_t> numbers(1 + random() % 400);
    for (std::uint32_t& number : numbers) number = random() % followers.size();
    const std::span words = std::span(numbers).first(numbers.size() - 1);
    std::vector<std::uint32_t> expected;
    for (std::uint32_t word = 0; word < words.size(); ++word) {
      if (std::bitset<32>(followers[words[word]])[numbers[word + 1] % 32]) expected.push_back(word);
    }
    testing::for_each_kernel([&] {
      std::vector<std::uint32_t> out(words.size() + kPairFilterSlack);
      ASSERT_TRUE(std::ranges::equal(filter_pairs(words, followers.data(), out.data()), expected));
    });
  }
}

TEST(IndexMerging, AYearOfDailyAddsLeavesFewSegmentsAndRewritesLittle) {
  constexpr std::uint64_t kMostLoad = 300'000;
  std::mt19937 random(3);
  std::vector<SegmentInfo> segments;
  std::uint64_t added = 0;
  std::uint64_t rewritten = 0;
  for (std::uint64_t day = 0; day < 365; ++day) {
    segments.push_back({.number = day + 1, .load = 500 + random() % 2000});
    added += segments.back().load;
    std::uint64_t merged = 0;
    for (const SegmentInfo& taken :
         take_segments_to_merge(segments, day, kMostLoad / 2, kMostLoad)) {
      merged += taken.load;
    }
    if (merged != 0) segments.push_back({.load = merged});
    rewritten += merged;
    ASSERT_LE(merged, kMostLoad);
    ASSERT_LE(segments.size(), 11);
  }
  EXPECT_LT(rewritten, 8 * added);
}

TEST(IndexMerging, WhatABuildLeftIsJoinedOnlyByAnAddOfLikeSize) {
  const auto merged_by_adding = [](std::uint64_t load) {
    std::vector<SegmentInfo> segments = {
        {.number = 1, .load = 1000}, {.number = 2, .load = 1100}, {.number = 3, .load = load}};
    return take_segments_to_merge(segments, 2, 50'000, 100'000).size();
  };
  EXPECT_EQ(merged_by_adding(10), 0);
  EXPECT_EQ(merged_by_adding(500), 3);
  EXPECT_EQ(merged_by_adding(10'000), 2);
}

}  // namespace
}  // namespace plaudit::index
