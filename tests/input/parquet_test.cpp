// Whole files, as PyArrow and others write them, are read in tests/python/test_pages.py.
#include <gmock/gmock.h>

#include <algorithm>
#include <optional>
#include <random>

#include "input/byte_stream.h"
#include "input/parquet/page_values.h"
#include "input/parquet/snappy.h"

namespace plaudit::testing {
namespace {

using ::testing::ElementsAre;

struct SnappyBlock {
  std::string text;
  std::string packed;
};

/// Of every kind of element, also those that no packer writes.
SnappyBlock random_snappy_block(std::mt19937& random, std::size_t least_bytes) {
  std::string text;
  std::string elements;
  const auto put = [&](std::size_t number, int bytes) {
    for (; bytes > 0; --bytes, number >>= 8) elements += static_cast<char>(number);
  };
  while (text.size() < least_bytes) {
    const std::size_t kind = text.empty() ? 0 : random() % 4;
    std::size_t length = 1 + random() % (random() % 4 == 0 ? 64 : 18);
    if (kind == 0) {
      const int extra = length > 60 || random() % 8 == 0 ? 1 + static_cast<int>(random() % 4) : 0;
      put((extra > 0 ? 59 + extra : length - 1) << 2, 1);
      put(length - 1, extra);
      for (; length > 0; --length) elements += (text += static_cast<char>(random())).back();
      continue;
    }
    const std::size_t distance =
        1 + random() % std::min<std::size_t>(text.size(), random() % 2 == 0 ? 20 : 2047);
    if (kind == 1) length = 4 + length % 8;
    put(kind == 1 ? distance >> 8 << 5 | (length - 4) << 2 | 1 : (length - 1) << 2 | kind, 1);
    put(distance, kind == 3 ? 4 : static_cast<int>(kind));
    for (; length > 0; --length) text += text[text.size() - distance];
  }
  std::string packed;
  std::size_t size = text.size();
  for (; size >= 0x80; size >>= 7) packed += static_cast<char>(size | 0x80);
  return {text, packed + static_cast<char>(size) + elements};
}

/// Both buffers are of the exact size, so that the address sanitizer sees any step outside.
std::optional<std::string> unpacked_by(decltype(unsnappy) unpack, const SnappyBlock& block) {
  const std::vector<char> packed(block.packed.begin(), block.packed.end());
  std::vector<char> out(block.text.size());
  if (!unpack({packed.data(), packed.size()}, out)) return std::nullopt;
  return std::string(out.begin(), out.end());
}

TEST(Snappy, AgreesWithItsPlainTwinOnSoundAndDamagedBlocks) {
  std::mt19937 random(1);
  for (int round = 0; round < 400; ++round) {
    SnappyBlock block = random_snappy_block(random, random() % (round % 20 == 0 ? 40'000 : 300));
    ASSERT_EQ(unpacked_by(unsnappy, block), block.text);
    ASSERT_EQ(unpacked_by(unsnappy_plainly, block), block.text);
    for (int damage = 0; damage < 4; ++damage) {
      block.packed[random() % block.packed.size()] = static_cast<char>(random());
      if (damage == 3) block.packed.resize(random() % block.packed.size());
      ASSERT_EQ(unpacked_by(unsnappy, block), unpacked_by(unsnappy_plainly, block));
    }
  }
}

TEST(PageHeaders, PassOverFieldsThatAreNotKnown) {
  using namespace std::string_literals;
  const std::string bytes =
      "\x15\x00\x15\x14\x15\x0C"         // A data page of 10 bytes, stored in 6,
      "\x2C\x15\x06\x15\x10\x00"         // of 3 indices.
      "\x49\x21\x01\x02"                 // A list of two booleans.
      "\x0B\x50\x01\x85\x01k\x02\x00"s;  // Field 40, a map.
  const PageHeader header = read_page_header(bytes + "body").value_or(PageHeader());
  EXPECT_EQ(header.own_bytes, bytes.size());
  EXPECT_THAT((std::vector{header.unpacked_bytes, header.stored_bytes, header.values}),
              ElementsAre(10, 6, 3));
  EXPECT_TRUE(header.uses_dictionary());
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_FALSE(read_page_header(bytes.substr(0, size))) << size;
  }
  EXPECT_THROW(read_page_header(std::string(100, '\x1C')), ReadError);
  EXPECT_THROW(read_page_header("\0"s), ReadError);
}

TEST(PageValues, ReadsNullsAsTheFirstWritersMarkedThem) {
  const std::string_view body("\xA0\1\0\0\0x\2\0\0\0yz", 12);
  const PageHeader header{
      .stored_bytes = 12, .values = 3, .level_encoding = PageHeader::kBitPacked};
  PageValues page;
  body.copy(page.stored(header).data(), body.size());
  page.decode(header, StoredStrings::Codec::kNone, true, nullptr);
  EXPECT_THAT(std::vector(page.values().begin(), page.values().end()), ElementsAre("x", "", "yz"));
}

}  // namespace
}  // namespace plaudit::testing
