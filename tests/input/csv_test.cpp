#include <gmock/gmock.h>

#include "input/reading.h"
#include "support/files.h"

namespace plaudit::testing {
namespace {

TEST(Csv, IsReadAlikeAtEveryChunkSize) {
  const TempDir folder;
  const std::string text = "hotel_id,review\n1,\"a \"\"b\"\",\n2,c\"\r\n\n 3 ,plain\n4,\"last\"";
  const Reviews reviews = Reviews::from_files({folder.write("a.csv", text)});
  for (std::size_t size = 0; size <= text.size(); ++size) {
    EXPECT_THAT(read_all(reviews, {}, 1 + size % 3, size).rows,
                ::testing::ElementsAre("1|1|a \"b\",\n2,c", "2|3|plain", "3|4|last"));
  }
}

TEST(Csv, ReadsRealGzip) {
  if (!std::filesystem::exists(kRealData)) GTEST_SKIP() << "no real data";
  const Outcome outcome = read_all(
      Reviews::from_files({kRealData / "exports/booking-edited.csv.gz"}), {.needs_id = false}, 2);
  EXPECT_EQ(outcome.error, "");
  EXPECT_EQ(outcome.rows.size(), 12469);
}

}  // namespace
}  // namespace plaudit::testing
