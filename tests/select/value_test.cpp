#include <gtest/gtest.h>

#include <random>

#include "select/cell_value.h"
#include "select/condition.h"
#include "select/decimal.h"
#include "select/rating.h"

namespace plaudit {
namespace {

TEST(Decimals, CompareExactly) {
  const std::vector<std::vector<std::string_view>> ascending = {
      {"-1e3", "−1000"},        {"-0.5", "-,50"}, {"0", "-0.0", "00"},     {"0.05", "5e-2"},
      {"4.5", "4,5", "+04.50"}, {"10", "1E+1"},   {"1234567890123456788"}, {"1234567890123456789"}};
  for (std::size_t a = 0; a < ascending.size(); ++a) {
    for (std::size_t b = 0; b < ascending.size(); ++b) {
      for (const std::string_view text : ascending[a]) {
        EXPECT_TRUE((Decimal::parse(text) <=> Decimal::parse(ascending[b][0])) == (a <=> b))
            << text;
      }
    }
  }
  for (const char* text : {"", ".", "-", "1.2.3", "1,500.00", "$5", "5 stars", "nan", "1e"}) {
    EXPECT_FALSE(Decimal::parse(text)) << text;
  }
}

TEST(Numbers, OfDigitsAloneCompareAsAnyOther) {
  std::mt19937_64 random(1);
  const auto digits = [&] {
    std::string number(1 + random() % 21, '0');
    for (char& digit : number) digit = "019"[random() % 3];
    return number;
  };
  for (int round = 0; round < 2000; ++round) {
    const std::string bound = digits();
    const std::string cell = round % 9 == 0 ? bound : digits();
    const bool is_below = Decimal::parse(cell) < Decimal::parse(bound);
    EXPECT_EQ(Condition("n<" + bound).test_range(cell).holds, is_below) << cell << '<' << bound;
  }
}

TEST(Numbers, AreReadWithTheirThousands) {
  const std::pair<std::string_view, std::string_view> cases[] = {{"1,500", "1500"},
                                                                 {"12,250.50", "12250.50"},
                                                                 {"1.234,5", "1234.5"},
                                                                 {"4,5", "4.5"},
                                                                 {"1\u202F500", "1500"},
                                                                 {"-1'500.5", "-1500.5"},
                                                                 {"0,125", "0.125"},
                                                                 {"1.500", "1.500"},
                                                                 {"15,00,000", "1500000"},
                                                                 {"1.500.000", "1500000"},
                                                                 {"1.2.3", ""},
                                                                 {"1,2,3", ""},
                                                                 {"12 34", ""},
                                                                 {"a1", ""},
                                                                 {"", ""},
                                                                 {".", ""}};
  for (const auto& [cell, plain] : cases) {
    EXPECT_EQ(read_number(cell, DecimalMark::kAuto).value_or(WrittenNumber()).plain, plain) << cell;
  }
}

TEST(Ratings, AreReadInWordsAndSigns) {
  for (const char* cell : {"4", "４", "4,0", "4/5", "4 of 5 bubbles", "Rated 4 out of 5 stars",
                           "4 stars", "FOUR_STARS", "4,0 sur 5 étoiles", "4,0 de 5 estrellas",
                           "5 yıldız üzerinden 4,0", "4,0 из 5 звезд", "4.0 颗星，最多 5 颗星",
                           "별 5개 중 4.0", "⭐️⭐️⭐️⭐️", "4★", "4/4"}) {
    EXPECT_EQ(parse_rating(cell), Points::whole(4)) << cell;
  }
  for (const char* cell : {"", "good", "4/5/2019", "6/5", "3 to 5", "four rooms", "4 nights"}) {
    EXPECT_EQ(parse_rating(cell), std::nullopt) << cell;
  }
  for (const char* cell : {"1/2", "24/7", "05/10", "start 2"}) {
    EXPECT_EQ(number_in_rating(cell), "") << cell;
  }
}

TEST(Values, AreTheSameOnlyAsWholeNumbersOrAsWritten) {
  EXPECT_EQ(value_key("5"), value_key("5.0"));
  EXPECT_EQ(value_key("1500"), value_key("1,500"));
  EXPECT_EQ(value_key("4,5"), value_key("4.5 out of 5"));
  EXPECT_EQ(value_key("YORK"), value_key("York"));
  EXPECT_NE(value_key("2.1"), value_key("2.10"));
  EXPECT_NE(value_key("5"), value_key("50"));
}

TEST(Values, SortAsVersionsWhereTheyShowThat) {
  using Values = std::vector<std::string_view>;
  for (const Values& sorted : {Values{"2.9", "2.10", "beta", ""}, Values{"4.25", "4.5", "10"},
                               Values{"2.9", "v2.11", "3.0.0-rc1", "3.0.0"}}) {
    Values values(sorted.rbegin(), sorted.rend());
    sort_values("x", values);
    EXPECT_EQ(values, sorted);
  }
}

}  // namespace
}  // namespace plaudit
