#include <gtest/gtest.h>
#include <unicode/datefmt.h>
#include <unicode/timezone.h>

#include <ctime>
#include <random>

#include "plaudit/error.h"
#include "select/written_date.h"

namespace plaudit {
namespace {

std::string both_ways(std::string_view cell) {
  const WrittenDate date = read_date_cell(cell);
  const auto text = [](Day day) { return day == kNoDay ? "-" : iso_date(day); };
  if (date.more_days > 0) {
    return text(date.day_first) + ".." + text(date.day_first + date.more_days);
  }
  return date.day_first != date.month_first ? text(date.day_first) + " " + text(date.month_first)
                                            : text(date.day_first);
}

TEST(Dates, AreTheDayAsWritten) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"2016-04-25T00:00:00.000Z", "2016-04-25"},
      {"2022-03-17T23:58:23-07:00", "2022-03-17"},
      {"2024-07-25 10:58:03 UTC", "2024-07-25"},
      {"2012-01-09", "2012-01-09"},
      {"2012/1/9", "2012-01-09"},
      {"2019年5月24日", "2019-05-24"},
      {"20190524", "2019-05-24"},
      {"2019052410", "2019-05-24"},
      {"201905241015", "2019-05-24"},
      {"20190524101500", "2019-05-24"},
      {"20190524T101500Z", "2019-05-24"},
      {"20190524 10:15", "2019-05-24"},
      {"Aug 14 2007", "2007-08-14"},
      {"March 29, 2012", "2012-03-29"},
      {"Sept. 3rd, 2012", "2012-09-03"},
      {"14 Aug 2007", "2007-08-14"},
      {"14-AUG-07", "2007-08-14"},
      {"Tue, 14 Aug 2007 10:00:00 GMT", "2007-08-14"},
      {"Tue Aug 14 10:00:00 +0000 2007", "2007-08-14"},
      {"Reviewed in Canada on May 1, 2020", "2020-05-01"},
      {"1550585441", "2019-02-19"},
      {"1550585441.5", "2019-02-19"},
      {"999999999", "2001-09-09"},
      {"1519862414744", "2018-03-01"},
      {"1519862414744000000", "2018-03-01"},
      {"43609", "2019-05-24"},
      {"43609.887", "2019-05-24"},
      {"5/24/2019 21:17", "- 2019-05-24"},
      {"24.05.2019", "2019-05-24 -"},
      {"09 13, 2009", "- 2009-09-13"},
      {"05-05-2019 22:39", "2019-05-05"},
      {"03/04/2019", "2019-04-03 2019-03-04"},
      {"5/24/19", "- 2019-05-24"},
      {"", "-"},
      {"2 days ago", "-"},
      {"0", "-"},
      {"2019-02-30", "-"},
      {"13/13/2019", "-"},
      {"0001-01-01", "-"},
      {"4.5", "-"},
      {"99999999999999999999", "-"}};
  for (const auto& [cell, expected] : cases) EXPECT_EQ(both_ways(cell), expected) << cell;
}

void expect_dates(std::string_view expected, std::initializer_list<std::string_view> cells) {
  for (const std::string_view cell : cells) EXPECT_EQ(both_ways(cell), expected) << cell;
}

TEST(Dates, AreReadInEachLanguageAmongOtherWords) {
  expect_dates("2023-05-24", {"Reviewed: 24 May 2023",
                              "Wed May 24 10:00:00 PDT 2023",
                              "Checked out 24 May 2023",
                              "Rezension aus Deutschland vom 24. Mai 2023",
                              "le 24 mai 2023 à 10h30",
                              "miércoles, 24 de mayo de 2023",
                              "24 mag 2023",
                              "24 de mai. de 2023",
                              "24 mei 2023",
                              "24 maja 2023 r.",
                              "Отзыв написан 24-го мая 2023 г.",
                              "24 MAYIS 2023 Çar",
                              "٢٤ أيار ٢٠٢٣",
                              "24 مايو 2023",
                              "发布于2023年5月24日",
                              "２０２３年５月２４日(水)",
                              "令和5年5月24日",
                              "R5.5.24",
                              "民國112年5月24日",
                              "23년 5월 24일",
                              "2023. 5. 24.",
                              "24 Mei 2023 21.17",
                              "ngày 24 tháng 5 năm 2023",
                              "24 thg 5, 2023",
                              "24May2023",
                              "24/May/2023:10:00:00",
                              "10:30 PM May 24, 2023",
                              "638205192000000000"});
  expect_dates("2019-12-03", {"mar. 3 déc. 2019", "mar 2019-12-03", "3 كانون الأول 2019",
                              "令和元年12月3日", "3 Aralık 2019", "3 dez. 2019"});
  expect_dates("2019-12-03 2019-03-12", {"mar 03/12/2019", "10:30 03/12/2019", "03.12.19 21.17"});
}

TEST(Dates, EveryMonthOfIcuIsRead) {
  for (const char* locale : {"en", "de", "fr", "es", "it", "pt", "nl", "pl", "ru", "tr", "ar_EG",
                             "zh", "ja", "ko", "id", "vi"}) {
    for (const char* skeleton : {"yMMMMEEEEd", "yMMMEd", "yMMMdjm", "yMMMM", "yMMM"}) {
      UErrorCode status = U_ZERO_ERROR;
      const std::unique_ptr<icu::DateFormat> format(
          icu::DateFormat::createInstanceForSkeleton(skeleton, locale, status));
      format->setTimeZone(*icu::TimeZone::getGMT());
      const bool has_day = std::string_view(skeleton).find('d') != std::string_view::npos;
      for (Day day = day_of(2023, 1, 1); day < day_of(2024, 1, 1); day += 9) {
        icu::UnicodeString written;
        std::string cell;
        format->format(day * 86'400'000.0, written).toUTF8String(cell);
        const WrittenDate date = read_date_cell(cell);
        ASSERT_TRUE(date.days(DateOrder::kDayFirst).holds({day, day})) << locale << ": " << cell;
        ASSERT_LE(date.more_days, has_day ? 0 : 30) << locale << ": " << cell;
      }
    }
  }
}

TEST(Dates, MayBeAStretchOfTime) {
  expect_dates("2019-05-10..2019-05-12", {"May 10-12, 2019", "10–12 May 2019"});
  expect_dates("2012-05-01..2012-05-31",
               {"Stayed 3 nights in May 2012", "2012-05", "05/2012", "May '12", "в мае 2012 года",
                "w maju 2012", "2012年5月"});
  expect_dates("2017-01-01..2017-12-31", {"2017", "2017.0", "Summer 2017", "24 toukokuuta 2017"});
  expect_dates("2019-04-01..2019-06-30", {"2019Q2", "Q2 2019"});
  expect_dates("2019-12-30..2020-01-05", {"2020-W01"});
}

TEST(Dates, AreReadRightOrNotAtAll) {
  expect_dates("-", {"May 10-12", "May 10 & 12, 2019", "May 10 to 12, 2019", "Dec 30 - Jan 2, 2020",
                     "toukokuuta 10-12, 2019", "3 May 10 pm", "May-12", "2018-2019", "2019.1",
                     "2000 days ago", "v2.10.15", "1.2.10.4", "FY2019", "5年5月24日", "2019-W54",
                     "24/05/2562", "580384800", "132031656000000000"});
  // That is October in Croatian, and November in Polish.
  expect_dates("2019-01-01..2019-12-31", {"24. listopada 2019."});
}

TEST(Dates, ProveTheOrdersThatTheyCanBeIn) {
  const auto proven = [](std::string_view cell) { return read_date_cell(cell).orders().settled(); };
  EXPECT_EQ(proven("24/05/2019"), DateOrder::kDayFirst);
  EXPECT_EQ(proven("19/05/24"), DateOrder::kAuto);
  EXPECT_EQ(proven("5/24/19"), DateOrder::kMonthFirst);
  EXPECT_EQ(proven("99.05.24"), DateOrder::kYearFirst);
}

TEST(Dates, InCommonFormsAreReadAsInAnyOther) {
  const std::array<std::string, 4> forms = {"2019-05-24", "2019-12-04T23:10:00Z", "May 24 2019",
                                            "Feb 9 2020"};
  constexpr std::string_view kSlips = "00112239 -:TMhr";
  std::mt19937 random(1);
  for (int round = 0; round < 20'000; ++round) {
    std::string cell = forms[round % forms.size()];
    for (auto slips = random() % 3; slips > 0; --slips) {
      const std::size_t at = random() % cell.size();
      cell[at] = kSlips[random() % kSlips.size()];
    }
    const WrittenDate quick = read_date_cell(cell);
    const WrittenDate plain = read_date_in_any_form(cell);
    for (const DateOrder order : kDateOrders) ASSERT_EQ(quick.day(order), plain.day(order)) << cell;
    ASSERT_EQ(quick.more_days, plain.more_days) << cell;
  }
}

TEST(Periods, AreThoseOfTheCLibrary) {
  for (Day day = day_of(1998, 12, 1); day < day_of(2028, 2, 1); ++day) {
    const std::time_t seconds = std::time_t{day} * 86400;
    std::tm parts{};
    gmtime_r(&seconds, &parts);
    char text[64];
    const std::size_t size = std::strftime(text, sizeof text, "%F %G-W%V %Y-%m %Y %Y-Q", &parts);
    std::string ours = iso_date(day);
    for (const Period per : {Period::kWeek, Period::kMonth, Period::kYear, Period::kQuarter}) {
      ours += " " + period_name(period_of(day, per), per);
    }
    ASSERT_EQ(ours, std::string(text, size) + std::to_string(parts.tm_mon / 3 + 1));
  }
}

TEST(Periods, ARangeIncludesItsEnds) {
  const auto ends = [](std::string_view text) {
    const DayRange range = parse_day_range("since", text);
    return iso_date(range.first) + " " + iso_date(range.last);
  };
  EXPECT_EQ(ends("2016"), "2016-01-01 2016-12-31");
  EXPECT_EQ(ends("2016-02"), "2016-02-01 2016-02-29");
  EXPECT_EQ(ends("2016-2-5"), "2016-02-05 2016-02-05");
  for (const char* text : {"", "16", "2016-", "2016-13", "2015-02-29", "2016-01-01-01", "3/2016"}) {
    EXPECT_THROW(ends(text), Error) << text;
  }
}

}  // namespace
}  // namespace plaudit
