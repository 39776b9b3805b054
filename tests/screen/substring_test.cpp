#include <gmock/gmock.h>

#include "plaudit/screen.h"
#include "random_text.h"
#include "screen/automaton.h"
#include "screen/folded_text.h"
#include "text/characters.h"

namespace plaudit {
namespace {

using testing::all_texts;
using testing::random_text;
using Words = std::vector<std::string>;

// The problem as it is stated: try every stretch.
std::size_t brute_force(const std::string& text, const Words& banned, bool folds) {
  std::size_t longest = 0;
  for (std::size_t begin = 0; begin < text.size(); begin += read_code_point(text, begin).length) {
    for (std::size_t end = begin, length = 1; end < text.size(); ++length) {
      end += read_code_point(text, end).length;
      const std::string stretch = text.substr(begin, end - begin);
      if (std::ranges::any_of(banned, [&](const std::string& word) {
            return (folds ? fold_letters(stretch).find(fold_letters(word)) : stretch.find(word)) !=
                   stretch.npos;
          })) {
        break;
      }
      longest = std::max(longest, length);
    }
  }
  return longest;
}

TEST(FoldedText, FoldsAsTheWholeTextWould) {
  const std::string_view pieces[] = {"a",      "E",      " ",      "a longer run of ASCII",
                                     "é",      "Ж",      "ж",      "и",
                                     "ß",      "好",     "，",     "가",
                                     "\u11A8", "\u0301", "\u0306", "\u00AD",
                                     "👍",      "ｶ",      "ﾞ"};
  std::mt19937 random(5);
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (std::size_t count = random() % 12; count > 0; --count) {
      text += pieces[random() % std::size(pieces)];
    }
    ASSERT_EQ(fold_literal(text), fold_letters(text)) << text;
  }
}

TEST(ReviewScore, KnownAnswers) {
  EXPECT_EQ(review_score("GoodProductButScrapAfterWash", Words{"crap", "odpro"}), 15);
  EXPECT_EQ(review_score("", Words{"a"}), 0);
  EXPECT_EQ(review_score("aaa", Words{"A"}), 0);
  EXPECT_EQ(review_score("héllo", Words{}), 5);
  EXPECT_EQ(review_score("abc", Words{""}), 3);
  EXPECT_EQ(review_score("abcde", Words{"abcde", "c"}), 2);
  EXPECT_EQ(review_score("Straße", Words{"SS"}), 4);
  EXPECT_EQ(review_score("cafe\u0301!", Words{"CAFÉ"}), 5);
  EXPECT_EQ(review_score("cafe\u0301!", Words{"cafe"}), 6);
  EXPECT_EQ(review_score("a<br>b", Words{"br"}), 3);
  EXPECT_EQ(review_score("scams", Words{"scam*"}), 5);
}

TEST(ReviewScore, EqualsBruteForceOnEveryShortText) {
  const Words texts = all_texts("ab", 7);
  const Words words = all_texts("ab", 3);
  for (std::size_t first = 1; first < words.size(); ++first) {
    for (std::size_t second = first; second < words.size(); ++second) {
      const Words banned{words[first], words[second]};
      const Screener screener(banned, {.inside_words = true});
      for (const std::string& text : texts) {
        const std::size_t expected = brute_force(text, banned, false);
        ASSERT_EQ(review_score(text, banned), expected) << text << ' ' << banned[0];
        ASSERT_EQ(screener.screen(text).clean_length, expected) << text << ' ' << banned[0];
      }
    }
  }
}

TEST(ReviewScore, EqualsBruteForceWhenFoldingChangesLengths) {
  const Words pieces{"s", "S",  "ß", "ẞ", "İ",  "i", "ı", "ﬁ",
                     "f", "ｆ", "é", "É", "骗", "😀", "Ж", "ж"};
  std::mt19937 random(1);
  for (int round = 0; round < 1500; ++round) {
    const Words banned{random_text(random, pieces, 1, 2), random_text(random, pieces, 1, 3)};
    const std::string text = random_text(random, pieces, 0, 12);
    const std::size_t expected = brute_force(text, banned, true);
    ASSERT_EQ(review_score(text, banned), expected) << text << ' ' << banned[0] << ' ' << banned[1];
    ASSERT_EQ(Screener(banned, {.inside_words = true}).screen(text).clean_length, expected) << text;
  }
}

TEST(ReviewScore, TakesLongWordsAndTexts) {
  const std::string word = std::string(100'000, 'a') + 'b';
  EXPECT_EQ(review_score(std::string(1'000'000, 'a') + 'b', Words{word}), 1'000'000);
}

std::vector<Automaton::Ending> endings_in(const Automaton& automaton, const std::string& text) {
  std::vector<Automaton::Ending> all;
  std::vector<Automaton::Ending> some;
  for (Automaton::Search search(automaton, text); search.next(some);) {
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

TEST(Automaton, TheTableAgreesWithTheLinks) {
  std::mt19937 random(2);
  for (int round = 0; round < 400; ++round) {
    Words words(1 + random() % 6);
    for (std::string& word : words) word = random_text(random, {"a", "b", "é"}, 1, 9);
    const std::string text =
        random_text(random, {"a", "A", "b", "é", "z", words[0]}, 0, round % 20 == 0 ? 6000 : 60);
    ASSERT_EQ(endings_in(Automaton(words), text), endings_in(Automaton(words, 0), text)) << text;
  }
}

}  // namespace
}  // namespace plaudit
