#include <gtest/gtest.h>

#include <random>

#include "match/batch_matcher.h"
#include "support/kernels.h"
#include "support/random_text.h"

namespace plaudit {
namespace {

TextMatcher matcher_of(std::span<const std::string_view> written) {
  std::vector<Term> terms;
  for (const std::string_view term : written) terms.push_back(parse_term(term).term.value());
  return TextMatcher(std::move(terms));
}

bool has_sieve(std::string_view term) { return matcher_of({&term, 1}).sieve() != nullptr; }

/// Each review's terms, in order.
std::vector<std::vector<std::uint32_t>> terms_found(BatchMatcher matcher, const Batch& batch) {
  std::vector<std::vector<std::uint32_t>> terms;
  matcher.for_each_review(batch, [&](const ReviewMatches& review) {
    terms.emplace_back();
    for (const Match& match : review.matches) terms.back().push_back(match.term);
  });
  return terms;
}

TEST(WordSieve, IsNotUsedForWordsThatDependOnTheirNeighbours) {
  for (const std::string_view term : {"clean", "front desk", "view*", "5 star", "naïve", "hôtel"}) {
    EXPECT_EQ(has_sieve(term), term != "naïve" && term != "hôtel") << term;
  }
  for (const std::string_view term : {"can", "didn't", "t shirt", "a*", "br", "nbsp", "on't"}) {
    EXPECT_FALSE(has_sieve(term)) << term;
  }
}

TEST(WordSieve, KeepsLittleOfPlainText) {
  const std::string_view terms[] = {"clean", "bed"};
  const TextMatcher matcher = matcher_of(terms);
  testing::for_each_kernel([&] {
    JoinedTexts texts;
    texts.append("Cleaner than most, a big bed and a caf&#233;. It’s £5, très unclean.");
    texts.append("Nothing here");
    texts.append("BED");
    JoinedTexts excerpts;
    WordSieve::Scratch scratch;
    ASSERT_EQ(matcher.sieve()->sift(texts, scratch, excerpts), !plain_kernel_chosen());
    if (plain_kernel_chosen()) return;
    EXPECT_EQ(excerpts.view(), "Cleaner\nbed\ncaf&#233;\nBED\n");
    EXPECT_TRUE(std::ranges::equal(excerpts.starts(), std::array{0U, 22U, 22U}));
  });
}

TEST(WordSieve, LeavesTheMatchesOfTheWholeText) {
  std::vector<std::string_view> terms = {"clean",
                                         "bed",
                                         "spa",
                                         "z",
                                         "5",
                                         "24h",
                                         "view*",
                                         "fi*",
                                         "masse",
                                         "cafes",
                                         "cleané",
                                         "xe9",
                                         "99",
                                         "coudn't",
                                         "bed bugs",
                                         "spa 5 vie*",
                                         "z z",
                                         "bed 好",
                                         "extraordinarilyclean"};
  std::vector<std::string_view> pieces = {"clean", "CLEAN", "cle", "an",   "bed",  "bugs", "Spa",
                                          "z",     "5",     "24",  "h",    "view", "s",    "coudn",
                                          "t",     "don",   "n",   "cafe", "ma",   "e"};
  pieces.insert(pieces.end(),
                {"extraordinarily", "'", "’", "`", "-", "_", "{", "\\", ";", "#", "&"});
  pieces.insert(pieces.end(),
                {".", ",", "!", "\n", "\r", "<br />", "<", "&amp;", "&nbsp;", "&#46;"});
  pieces.insert(pieces.end(),
                {"&#99;", "&#xe9;", "&#173;", "é", "ß", "ﬁ", "ｃｌｅ", "ｚ", "５", "ı"});
  pieces.insert(pieces.end(), {"\u0301", "\u00AD", "\u200B", "\u0640", "\u00A0", "·", "好", "가"});
  pieces.insert(pieces.end(), {"👍", "Ж", "٥", "\x80", "\xD0", "\xE4\xB8", "\xFF", "\x92"});
  pieces.insert(pieces.end(), 25, " ");
  // Without so much that is of no interest, the sieve would stand aside.
  const std::string filler = " " + std::string(300, 'o') + " ";

  testing::for_each_kernel([&] {
    std::mt19937 random(7);
    for (int round = 0; round < 400 && !HasFailure(); ++round) {
      std::ranges::shuffle(terms, random);
      const TextMatcher matcher = matcher_of(std::span(terms).first(1 + random() % terms.size()));
      ASSERT_NE(matcher.sieve(), nullptr);
      Batch batch{.text_columns = 1 + random() % 2};
      batch.ids.resize(round % 40 == 0 ? 300 : 8);
      std::vector<std::string> texts(batch.size() * batch.text_columns);
      for (std::string& text : texts) {
        text = testing::random_text(random, pieces, 20);
        if (random() % 2 == 0) text += filler + testing::random_text(random, pieces, 20);
        batch.texts.push_back(text);
      }
      const auto whole = terms_found({matcher, WordBuffer::Positions::kDrop}, batch);
      const auto sifted = terms_found({matcher, BatchMatcher::Counting::kMatches}, batch);
      for (std::size_t review = 0; review < batch.size(); ++review) {
        ASSERT_EQ(sifted[review], whole[review]) << batch.joined_text(review);
      }
    }
  });
}

}  // namespace
}  // namespace plaudit
