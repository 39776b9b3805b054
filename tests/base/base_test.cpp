#include <gtest/gtest.h>

#include <atomic>
#include <limits>
#include <map>
#include <random>

#include "base/kernel.h"
#include "base/large_array.h"
#include "base/messages.h"
#include "base/race.h"
#include "base/string_table.h"
#include "base/threads.h"
#include "plaudit/error.h"
#include "plaudit/points.h"
#include "plaudit/run.h"

namespace plaudit {
namespace {

TEST(Race, KeepsToTheQuickestWayAndFollowsAChange) {
  Race race(3);
  const auto turns_taken = [&](std::array<int, 3> costs) {
    std::array<int, 3> turns{};
    for (int turn = 0; turn < 1000; ++turn) {
      ++turns.at(race.way());
      race.record(1 << 20, std::chrono::microseconds(costs.at(race.way())));
    }
    return turns;
  };
  EXPECT_GT(turns_taken({100, 120, 300})[0], 970);
  EXPECT_GT(turns_taken({400, 300, 150})[2], 800);
  EXPECT_GT(turns_taken({400, 100, 150})[1], 800);
}

TEST(Messages, EachFrontEndSpellsOptionsButNotUsersText) {
  const Error error = at_place(
      "a --b.csv", option_error("no id \"Hotel --annex\"; give " + option("quoting", "none")));
  const auto spell = [](std::string_view name, std::string_view value) {
    return std::string(name).append("=").append(value);
  };
  EXPECT_EQ(error.kind(), Error::Kind::kOption);
  EXPECT_STREQ(error.what(), "a --b.csv: no id \"Hotel --annex\"; give --quoting none");
  EXPECT_EQ(error.message(spell), "a --b.csv: no id \"Hotel --annex\"; give quoting=none");

  std::vector<std::string> notes;
  const auto keep = [&](NoteKind, std::string_view message) { notes.emplace_back(message); };
  const Note said(NoteCode::kLeftOut, option("where", "a<b"));
  note({.on_note = keep}, said);
  EXPECT_EQ(notes, std::vector<std::string>{"--where 'a<b'"});
  EXPECT_EQ(said.message(spell), "where=a<b");
  EXPECT_EQ(said.code_name(), "left-out");
  EXPECT_EQ(said.kind(), NoteKind::kWarning);
}

TEST(Messages, AFlagsValueStaysTextInAShell) {
  EXPECT_EQ(as_flag("keep", "city"), "--keep city");
  EXPECT_EQ(as_flag("keep", "$(guest's)"), R"x(--keep '$(guest'\''s)')x");
}

TEST(Threads, AllEndBeforeAFailureIsRethrown) {
  std::atomic<int> ended = 0;
  const auto work = [&](unsigned thread) {
    ++ended;
    if (thread == 1) throw Error("made up");
  };
  EXPECT_THROW(run_on_threads(4, work), Error);
  EXPECT_EQ(ended, 4);
}

TEST(Points, ParsesExactly) {
  const std::pair<std::string_view, std::int64_t> cases[] = {
      {"3", 3'000'000},
      {"+3", 3'000'000},
      {"-0.25", -250'000},
      {"−2", -2'000'000},
      {".5", 500'000},
      {"5.", 5'000'000},
      {"0.1", 100'000},
      {"1e-3", 1'000},
      {"1.5E+2", 150'000'000},
      {"0.0000005", 1},
      {"-0.0000005", -1},
      {"0.00000049", 0},
      {"1e-30", 0},
      {"9223372036854.775807", std::numeric_limits<std::int64_t>::max()}};
  for (const auto& [text, millionths] : cases) {
    EXPECT_EQ(Points::parse(text), Points{millionths}) << text;
  }
}

TEST(Points, RefusesWhatIsNoNumberOrTooLarge) {
  for (const std::string_view text :
       {"", ".", "-", "e3", "1e", "1e+", "1.2.3", "1,5", " 1", "--1", "nan", "inf", "0x10", "1e99",
        "1e99999", "9223372036854.775808"}) {
    EXPECT_EQ(Points::parse(text), std::nullopt) << text;
  }
}

TEST(Points, PrintsTheShortestExactForm) {
  EXPECT_EQ(Points{}.to_string(), "0");
  EXPECT_EQ(Points::whole(-30).to_string(), "-30");
  EXPECT_EQ(Points{-250'000}.to_string(), "-0.25");
  EXPECT_EQ(Points{10'000'001}.to_string(), "10.000001");
  EXPECT_EQ(Points{std::numeric_limits<std::int64_t>::min()}.to_string(), "-9223372036854.775808");
}

TEST(StringTable, NumbersStringsAsAMapWould) {
  std::mt19937 random(1);
  StringTable table;
  std::map<std::string, std::uint32_t> expected;
  for (int round = 0; round < 5000; ++round) {
    // Long shared prefixes and NUL bytes are what inline keys could confuse.
    std::string text(random() % 24, random() % 2 == 0 ? 'a' : '\0');
    if (!text.empty()) text[random() % text.size()] = static_cast<char>(random() % 4);
    const std::string padded = text + std::string(StringTable::kInlineBytes, 'x');
    const auto key = StringTable::Key::padded({padded.data(), text.size()});
    ASSERT_EQ(table.find(key), expected.contains(text) ? expected[text] : StringTable::kAbsent);
    const std::uint32_t number = expected.emplace(text, expected.size()).first->second;
    ASSERT_EQ(table.insert(text), number);
    ASSERT_EQ(table[number], text);
  }
}

TEST(StringTable, NumbersManyAtOnceAsItDoesOneByOne) {
  std::mt19937 random(2);
  StringTable together;
  StringTable singly;
  for (int round = 0; round < 60; ++round) {
    std::vector<std::string> texts(random() % 700);
    const std::size_t longest = round % 2 == 0 ? StringTable::kInlineBytes : 40;
    for (std::string& text : texts) {
      text.assign(random() % (longest + 1), '\0');
      if (!text.empty()) text[random() % text.size()] = static_cast<char>(random() % 20);
    }
    std::vector<std::uint32_t> numbers(texts.size());
    together.insert_all(std::vector<std::string_view>(texts.begin(), texts.end()), numbers);
    for (std::size_t n = 0; n < texts.size(); ++n) ASSERT_EQ(numbers[n], singly.insert(texts[n]));
    ASSERT_EQ(together.size(), singly.size());
  }
}

TEST(StringTable, KeepsItsStringsWhenItGrowsByAnyFactor) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    StringTable table;
    const std::string prefix = std::to_string(random()) + std::string(random() % 12, '-');
    const std::uint32_t count = random() % 130;
    for (std::uint32_t n = 0; n < count; ++n) table.insert(prefix + std::to_string(n));
    table.reserve(random() % 2000);
    for (std::uint32_t n = 0; n < count; ++n) ASSERT_EQ(table.find(prefix + std::to_string(n)), n);
    ASSERT_EQ(table.find(prefix), StringTable::kAbsent);
  }
}

TEST(LargeArray, HoldsWhatAVectorWouldAsItGrowsIntoPagesOfItsOwn) {
  constexpr std::size_t kMostBytes = 20 << 20;
  std::mt19937 random(1);
  LargeArray<std::uint64_t> array;
  std::vector<std::uint64_t> expected;
  while (expected.size() * sizeof expected[0] < kMostBytes) {
    // Now and then it shrinks, and what it has held must not come back.
    const std::size_t size = expected.size() * (7 + random() % 12) / 8;
    expected.resize(size);
    array.resize(size);
    array.push_back(expected.emplace_back(random()));
  }
  const LargeArray<std::uint64_t> copy = array;
  array = {};
  ASSERT_EQ(copy.size(), expected.size());
  EXPECT_TRUE(std::equal(copy.begin(), copy.end(), expected.data()));
}

TEST(Kernels, CanBeChosenByName) {
  const std::string before = kernel_name();
  ASSERT_EQ(kernel_names().back(), "plain");
  for (const std::string& name : kernel_names()) {
    choose_kernel(name);
    EXPECT_EQ(kernel_name(), name);
    EXPECT_EQ(plain_kernel_chosen(), name == "plain");
  }
  EXPECT_THROW(choose_kernel("abacus"), Error);
  choose_kernel(before);
}

}  // namespace
}  // namespace plaudit
