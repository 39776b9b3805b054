#include <gmock/gmock.h>

#include <thread>

#include "plaudit/error.h"
#include "plaudit/screen.h"
#include "random_text.h"
#include "support/kernels.h"
#include "text/words.h"

namespace plaudit {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using testing::random_text;
using ::testing::ThrowsMessage;
using Words = std::vector<std::string>;

std::string masked(const Words& banned, std::string_view text, const ScreenerOptions& options) {
  return Screener(banned, options).screen(text).masked;
}

TEST(Screener, ReportsOverlappingHitsInBytesAndCodePoints) {
  const Screener screener(Words{"off", "Rip Off", "rip*", "OFF"});
  const Verdict verdict = screener.screen("é rip-off, off");
  EXPECT_THAT(verdict.hits,
              ElementsAre(FieldsAre("rip*", 3, 6, 2, 5), FieldsAre("Rip Off", 3, 10, 2, 9),
                          FieldsAre("off", 7, 10, 6, 9), FieldsAre("off", 12, 15, 11, 14)));
  EXPECT_THAT(verdict.terms, ElementsAre("rip*", "Rip Off", "off"));
  EXPECT_EQ(verdict.masked, "é *******, ***");
  EXPECT_EQ(verdict.length, 14);
  EXPECT_EQ(verdict.clean_length, 6);
}

TEST(Screener, PassesCleanTextUnchanged) {
  const Screener screener(Words{"scam"});
  EXPECT_EQ(screener.screen(""), Verdict{});
  EXPECT_EQ(screener.screen("scampi é"), (Verdict{{}, {}, "scampi é", 8, 8}));
}

TEST(Screener, MasksMarkupAsItIsWritten) {
  EXPECT_EQ(masked({"s&m"}, "<p>s&amp;m<br>", {}), "<p>*******<br>");
  EXPECT_EQ(masked({"scam"}, "\xFFscam\xC3", {}), "\xFF****\xC3");
}

TEST(Screener, AnAllowedTermExcusesOnlyTheHitsInsideIt) {
  EXPECT_EQ(masked({"hoe", "hoe down"}, "Plymouth Hoe, a hoe", {{"plymouth hoe"}}),
            "Plymouth Hoe, a ***");
  EXPECT_EQ(masked({"hoe", "hoe down"}, "Plymouth Hoe down", {{"plymouth hoe"}}),
            "Plymouth ********");
  EXPECT_EQ(masked({"cock*"}, "cocktails, cocks", {{"cocktail*"}}), "cocktails, *****");
  EXPECT_EQ(masked({"crap"}, "scrapbooks scrap", {{"scrapbook"}, true}), "scrapbooks s****");
  EXPECT_EQ(masked({"scam"}, "scàm scam 5cam", {{"scàm"}, false, true}), "scàm **** ****");
}

TEST(Screener, SubstringsAreLiteralButForAStemsStar) {
  EXPECT_EQ(masked({":D", "scam*", "f***"}, "a:d scammer f*** fine", {.inside_words = true}),
            "a** ****mer **** fine");
}

TEST(Screener, ReportsUnusableTerms) {
  const Screener screener(Words{":D", "scam"}, {.allowed = {"a.b"}});
  ASSERT_EQ(screener.warnings().size(), 2);
  EXPECT_EQ(screener.warnings()[0].term, ":D");
  EXPECT_EQ(screener.warnings()[1].place, "allowed terms");
  EXPECT_EQ(Screener(Words{"*scam*", " ", "\u00AD", "x"}, {.inside_words = true}).warnings().size(),
            3);
}

TEST(Screener, RefusesAListThatWouldPassEverything) {
  EXPECT_THAT([] { Screener(Words{}); }, ThrowsMessage<Error>(HasSubstr("is empty")));
  EXPECT_THAT([] { Screener(Words{":D"}); }, ThrowsMessage<Error>(HasSubstr("\":D\"")));
  EXPECT_THROW(Screener(Words{""}, {.inside_words = true}), Error);
}

// The mask and the clean stretch of an ASCII text, straight from their definitions.
void expect_measures(const Verdict& verdict, std::string text, const std::vector<Span>& hits) {
  std::size_t longest = 0;
  for (std::size_t begin = 0; begin < text.size(); ++begin) {
    std::size_t end = text.size();
    for (const Span hit : hits) end = hit.begin >= begin ? std::min(end, hit.end - 1) : end;
    longest = std::max(longest, end - begin);
  }
  EXPECT_EQ(verdict.clean_length, longest) << text;
  for (const auto [begin, end] : hits) text.replace(begin, end - begin, end - begin, '*');
  EXPECT_EQ(verdict.masked, text);
}

TEST(Screener, WholeWordsEqualBruteForceOnEveryShortText) {
  const Screener screener(Words{"a", "a b", "b b", "ab*"});
  for (const std::string& text : testing::all_texts("ab .", 7)) {
    const std::vector<Word> words = split_words(text);
    std::vector<Span> hits;
    for (std::size_t at = 0; at < words.size(); ++at) {
      const std::string& word = words[at].folded;
      if (word == "a" || word.starts_with("ab")) hits.push_back(words[at].span);
      if (word == "b" && !words[at].starts_clause && words[at - 1].folded.size() == 1) {
        hits.push_back({words[at - 1].span.begin, words[at].span.end});
      }
    }
    const Verdict verdict = screener.screen(text);
    ASSERT_EQ(verdict.hits.size(), hits.size()) << text;
    expect_measures(verdict, text, hits);
  }
}

TEST(Screener, MeasuresEveryHitWhenTooManyToList) {
  Words banned{"b", "ab", "aaab"};
  for (std::size_t length = 2; length <= 60; ++length) banned.emplace_back(length, 'a');
  std::string text = std::string(260, 'a') + " aab b aaab ";
  text += std::string(9, 'a') + " the longest clean stretch aab";
  std::vector<Span> hits;
  for (const std::string& word : banned) {
    for (auto at = text.find(word); at != text.npos; at = text.find(word, at + 1)) {
      const bool is_allowed = word.size() <= 3 && text.compare(at + word.size() - 1, 1, "b") == 0 &&
                              text[at + word.size() - 2] == 'a';
      if (!is_allowed) hits.push_back({at, at + word.size()});
    }
  }
  const Screener screener(banned, {.allowed = {"ab"}, .inside_words = true});
  const Verdict verdict = screener.screen(text);
  EXPECT_EQ(verdict.hits.size(), 256 + 4 * text.size());
  EXPECT_EQ(verdict.terms.size(), banned.size() - 1);
  expect_measures(verdict, text, hits);
}

TEST(Screener, FindsTheShortestHitThatIsNotAllowed) {
  Words banned;
  for (std::size_t length = 1; length <= 100; ++length) banned.emplace_back(length, 'a');
  const std::string text =
      std::string(500, 'a') + ' ' + std::string(100, 'a') + std::string(200, '.');
  for (std::size_t length = 1; length < 99; ++length) {
    const Screener screener(banned, {.allowed = {banned[length - 1]}, .inside_words = true});
    EXPECT_EQ(screener.screen(text).clean_length, length + 200);
  }
}

// Listing each of these hits would take gigabytes.
TEST(Screener, SurvivesNestedTerms) {
  Words banned;
  for (std::size_t length = 1; length <= 1000; ++length) banned.emplace_back(length, 'a');
  const std::string text(200'000, 'a');
  const Verdict verdict = Screener(banned, {.inside_words = true, .disguised = true}).screen(text);
  EXPECT_EQ(verdict.masked, std::string(text.size(), '*'));
  EXPECT_EQ(verdict.clean_length, 0);
  EXPECT_EQ(verdict.terms.size(), banned.size());

  for (std::string& term : banned) term += 'b';
  EXPECT_EQ(Screener(banned, {.disguised = true}).screen(text + 'b').hits.size(), banned.size());
}

std::vector<Review> random_reviews() {
  const Words pieces{"scam", "5c4m", "rip", "off", " ", " ", ". ", "É", "骗子", "&amp;", "fine "};
  std::mt19937 random(3);
  std::vector<Review> reviews(1500);
  for (Review& review : reviews) review.text = random_text(random, pieces, 0, 12);
  return reviews;
}

TEST(Screener, IsSharedBetweenThreads) {
  const Screener screener(Words{"scam", "rip off", "骗子"}, {.disguised = true});
  const std::vector<Review> reviews = random_reviews();
  const auto screen_all = [&](std::vector<Verdict>& verdicts) {
    for (const Review& review : reviews) verdicts.push_back(screener.screen(review.text));
  };
  std::vector<Verdict> here;
  std::vector<Verdict> there;
  std::thread other(screen_all, std::ref(there));
  screen_all(here);
  other.join();
  EXPECT_EQ(here, there);
}

void expect_same_as_one_by_one(const std::vector<Review>& reviews, const Screener& screener,
                               ScreenRows rows, unsigned threads) {
  using Row = std::pair<std::uint64_t, Verdict>;
  std::vector<Row> expected;
  std::uint64_t held = 0;
  std::uint64_t scams = 0;
  for (std::size_t at = 0; at < reviews.size(); ++at) {
    const Verdict verdict = screener.screen(reviews[at].text);
    held += verdict.held() ? 1 : 0;
    scams += std::ranges::count(verdict.terms, "scam");
    if (verdict.held() || rows == ScreenRows::kAll) expected.emplace_back(at + 1, verdict);
  }
  std::vector<Row> actual;
  const auto sink = [&](std::span<const ScreenedReview> some) {
    for (const ScreenedReview& review : some) actual.emplace_back(review.row, review.verdict);
  };
  const ScreenSummary summary =
      screen(Reviews::from_memory(reviews), screener, rows, sink, {.threads = threads});
  EXPECT_EQ(actual, expected);
  EXPECT_EQ(summary.reviews, reviews.size());
  EXPECT_EQ(summary.held, held);
  EXPECT_THAT(summary.terms, ::testing::Contains(ScreenSummary::TermCount{"scam", scams}));
}

TEST(Screen, GivesWhatTheScreenerGivesForEachReview) {
  const std::vector<Review> reviews = random_reviews();
  testing::for_each_kernel([&] {
    for (int mode = 0; mode < 4; ++mode) {
      const Screener screener(Words{"scam", "rip off", "骗子"},
                              {{"fine scam"}, mode % 2 == 1, mode >= 2});
      expect_same_as_one_by_one(reviews, screener, ScreenRows::kHeld, 3);
      expect_same_as_one_by_one(reviews, screener, ScreenRows::kAll, 1);
    }
  });
}

}  // namespace
}  // namespace plaudit
