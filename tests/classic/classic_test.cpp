#include "plaudit/classic.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <limits>
#include <map>
#include <random>
#include <utility>

#include "classic/hotel_totals.h"
#include "classic/id_queue.h"
#include "classic/jobs.h"
#include "plaudit/error.h"

namespace plaudit::classic {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

/// Delivers the input `step` bytes at a time, as a pipe might.
Read in_steps(std::string_view input, std::size_t step) {
  return [input, step](std::span<char> buffer) mutable {
    const std::size_t count = input.copy(buffer.data(), std::min(step, buffer.size()));
    input.remove_prefix(count);
    return count;
  };
}

std::string answer(Job job, std::string_view input, std::size_t step = 1 << 20) {
  std::string output;
  solve_from(job, "in", in_steps(input, step), [&](std::string_view piece) { output += piece; });
  return output;
}

std::vector<std::int64_t> plain_best(const std::map<std::int64_t, std::int64_t>& totals,
                                     std::size_t k) {
  std::vector<std::int64_t> ids;
  ids.reserve(totals.size());
  for (const auto& [id, total] : totals) ids.push_back(id);
  std::ranges::stable_sort(ids, std::greater(), [&](std::int64_t id) { return totals.at(id); });
  ids.resize(std::min(k, ids.size()));
  return ids;
}

TEST(TopHotels, GivesThreePointsOrTakesOne) {
  const std::vector<HotelReview> reviews{
      {7, "Pool, POOL."}, {3, "noisy pool spa"}, {9, "noisy"}, {4, ""}};
  EXPECT_THAT(top_hotels("pool pool spa", "noisy", reviews, 9), ElementsAre(7, 3, 4, 9));
  EXPECT_THAT(top_hotels("pool spa", "pool", reviews, 1), ElementsAre(3));
  EXPECT_THAT(top_hotels("", "", reviews, 2), ElementsAre(3, 4));
  EXPECT_THAT(top_hotels("pool", "", reviews, 0), IsEmpty());
}

TEST(SortHotels, LiteralSplittingKeepsAllButDotsAndCommas) {
  const std::vector<HotelReview> reviews{
      {1, "pool! caf\u00e9's"}, {2, "P.o,ol\u00a0CAF\u00c9"}, {3, ":D"}, {0, "po\1ol"}};
  EXPECT_THAT(sort_hotels("pool. caf\u00e9 :d", reviews, Splitting::kLiteral),
              ElementsAre(2, 3, 0, 1));
  EXPECT_THAT(sort_hotels("pool. caf\u00e9 :d", reviews), ElementsAre(1, 2, 0, 3));
}

TEST(TopHotels, AgreesWithCountingByHandHoweverTheInputArrives) {
  std::mt19937 random(1);
  const std::vector<std::pair<std::string, int>> words{
      {"Pool", 3}, {"spa", 2}, {"NOISY", -1}, {"pools", 0}, {"h\u00f4tel", 0}};
  for (const int count : {0, 1, 5, 3000}) {
    std::map<std::int64_t, std::int64_t> totals;
    std::string ids;
    std::string reviews;
    for (int review = 0; review < count; ++review) {
      const std::int64_t id = static_cast<std::int64_t>(random() % 200) - 50;
      ids += std::to_string(id) + (review + 1 == count || random() % 2 == 0 ? "\n" : " ");
      totals[id] += 0;
      for (auto length = random() % 6; length > 0; --length) {
        const auto& [word, points] = words[random() % words.size()];
        reviews += word + (random() % 2 == 0 ? " " : ", ");
        totals[id] += points;
      }
      reviews += "\r\n";
    }
    std::string expected;
    for (const std::int64_t id : plain_best(totals, 150)) expected += std::to_string(id) + "\n";
    const std::string input =
        fmt::format("pool spa\nspa noisy\n{0}\n{1}{0}\n{2}150", count, ids, reviews);
    for (const std::size_t step : {1, 2, 7, 1 << 20}) {
      EXPECT_EQ(answer(Job::kTopHotels, input, step), expected);
    }
  }
}

TEST(HotelTotals, SpillingChangesNothing) {
  std::mt19937 random(2);
  for (const std::size_t capacity : {1, 2, 3, 64, 1500, 1 << 20}) {
    for (const std::size_t k : {1, 10, 100'000}) {
      HotelTotals totals(capacity);
      std::map<std::int64_t, std::int64_t> plain;
      std::vector<Hotel> parts;
      for (int review = 0; review < 4000; ++review) {
        const std::int64_t id = static_cast<std::int64_t>(random() % 3000) - 1000;
        const std::int64_t points = (static_cast<std::int64_t>(random() % 5) - 2) * (1LL << 50);
        parts.push_back({id, points});
        if (random() % 50 == 0) totals.add(std::exchange(parts, {}));
        plain[id] += points;
      }
      totals.add(parts);
      std::vector<std::int64_t> ids;
      std::move(totals).best(k, [&](std::int64_t id) { ids.push_back(id); });
      EXPECT_EQ(ids, plain_best(plain, k)) << capacity;
    }
  }
}

TEST(IdQueue, GivesBackEveryIdInOrder) {
  std::mt19937_64 random(3);
  std::vector<std::int64_t> ids{std::numeric_limits<std::int64_t>::min(),
                                std::numeric_limits<std::int64_t>::max()};
  while (ids.size() < 1000) ids.push_back(static_cast<std::int64_t>(random()) >> random() % 64);
  for (const std::size_t block_ids : {1, 7, 100, 1 << 20}) {
    IdQueue queue(block_ids);
    for (const std::int64_t id : ids) queue.push(id);
    for (const std::int64_t id : ids) ASSERT_EQ(queue.pop(), id);
  }
}

TEST(LineReader, ReadsLinesAndNumbersLongerThanItsBuffer) {
  LineReader input("in", in_steps("a long line\r\n\n  -12345\t+6 \n\n7\nlast", 3), 2);
  EXPECT_EQ(input.next_line(), "a long line");
  EXPECT_EQ(input.next_line(), "");
  EXPECT_EQ(input.integer({"x", -12345}), -12345);
  EXPECT_EQ(input.integer({"x"}), 6);
  EXPECT_EQ(input.integer({"x"}), 7);
  EXPECT_EQ(input.place(), "in:5");
  input.end_line("x");
  EXPECT_EQ(input.next_line(), "last");
  EXPECT_EQ(input.next_line(), std::nullopt);
}

TEST(LineReader, ReadsTheSameFromAFullBufferAsByteByByte) {
  const std::vector<std::string> numbers{"0",
                                         "-7",
                                         "+7",
                                         "007",
                                         "12345678",
                                         "-908172635",
                                         "999999999999999999",
                                         "-9223372036854775808",
                                         "9223372036854775807"};
  const std::vector<std::string> flaws{
      "-", "1x", "1234567:", "/1234567", "9223372036854775808", "\xC3", "\u00e9", "1000"};
  const std::vector<std::string> spaces{" ", "\n", "\r\n", "\t ", "\n\n"};
  const auto read_all = [](std::string_view text, std::size_t step, unsigned seed) {
    std::mt19937 choices(seed);
    LineReader input("in", in_steps(text, step), 100);
    std::string seen;
    try {
      for (;;) {
        const auto choice = choices() % 40;
        seen += choice < 8    ? std::string(input.line("a line"))
                : choice == 8 ? std::to_string(input.integer({"a small one", -7, 999}))
                              : std::to_string(input.integer({"any", INT64_MIN}));
        seen += '@' + input.place() + '\n';
      }
    } catch (const Error& error) {
      return seen + error.what();
    }
  };
  std::mt19937 random(5);
  for (unsigned round = 0; round < 300; ++round) {
    std::string text;
    for (int token = 0; token < 60; ++token) {
      const std::vector<std::string>& tokens = random() % 30 == 0 ? flaws : numbers;
      text += tokens[random() % tokens.size()];
      text += spaces[random() % spaces.size()];
    }
    ASSERT_EQ(read_all(text, 1 << 20, round), read_all(text, 1, round)) << text;
  }
}

TEST(LineReader, RefusesAnEndlessLine) {
  LineReader input("in", [](std::span<char> buffer) { return buffer.size(); });
  EXPECT_THAT([&] { input.next_line(); },
              ThrowsMessage<Error>(HasSubstr("in:1: the line is long")));
}

TEST(DeltaTokens, EscapeWhatAByteCannotHold) {
  const std::vector<std::int32_t> values{-128, -1, -129, 2147483647, -2147483648};
  const std::vector<std::int64_t> tokens = to_delta_tokens(values);
  EXPECT_THAT(tokens, ElementsAre(-128, 127, -128, -128, -128, 2147483776, -128, -4294967295));
  EXPECT_EQ(from_delta_tokens(tokens), values);
  const std::vector<std::int64_t> huge{1, -128, std::numeric_limits<std::int64_t>::max()};
  EXPECT_THROW(from_delta_tokens(huge), Error);
}

TEST(DeltaStreams, GiveBackEverySequence) {
  std::mt19937 random(4);
  for (const int count : {0, 1, 2, 16 << 10, 40'000}) {
    std::string text;
    for (int at = 0; at < count; ++at) {
      text += (at == 0 ? "" : " ") +
              std::to_string(static_cast<std::int32_t>(random()) >> (random() % 4 == 0 ? 0 : 24));
    }
    text += '\n';
    for (const std::size_t step : {3, 1 << 20}) {
      EXPECT_EQ(answer(Job::kDeltaDecode, answer(Job::kDeltaEncode, text, step), step), text);
      EXPECT_EQ(answer(Job::kDeltaDecodeBinary, answer(Job::kDeltaEncodeBinary, text, step), step),
                text);
    }
  }
}

}  // namespace
}  // namespace plaudit::classic
