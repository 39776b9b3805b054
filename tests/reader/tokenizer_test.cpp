#include "reader/tokenizer.h"

#include <gmock/gmock.h>

#include "reader/random_review.h"
#include "support/kernels.h"

namespace plaudit::reader {
namespace {

using ::testing::ElementsAre;

std::vector<Token> tokens_of(std::string_view text) {
  Tokenizer tokenizer(built_in_model(), text, Heading::kNone);
  std::vector<Token> room(kMostSentenceTokens);
  std::vector<Token> tokens;
  while (true) {
    const auto sentence = tokenizer.next(room.data()).tokens;
    if (sentence.empty()) return tokens;
    tokens.insert(tokens.end(), sentence.begin(), sentence.end());
  }
}

std::vector<std::uint32_t> rows_of(std::string_view text) {
  std::vector<std::uint32_t> rows;
  for (const Token& token : tokens_of(text)) rows.push_back(token.entry.row());
  return rows;
}

std::vector<std::string_view> sentences_of(std::string_view text) {
  Tokenizer tokenizer(built_in_model(), text, Heading::kNone);
  std::vector<Token> room(kMostSentenceTokens);
  std::vector<std::string_view> sentences;
  while (true) {
    const Tokenizer::Sentence sentence = tokenizer.next(room.data());
    if (sentence.tokens.empty()) return sentences;
    sentences.push_back(text.substr(room[0].begin, sentence.end - room[0].begin));
  }
}

TEST(Tokenizer, FindsSentences) {
  EXPECT_THAT(sentences_of("Nice room.The bed? Bad!! Fine<br/>So so\r\nThe end"),
              ElementsAre("Nice room.", "The bed?", "Bad!!", "Fine", "So so", "The end"));
  EXPECT_THAT(sentences_of("Mr. Li gave 4.5 stars, e.g. on booking.com... or so. Yes"),
              ElementsAre("Mr. Li gave 4.5 stars, e.g. on booking.com... or so.", "Yes"));
  EXPECT_THAT(sentences_of("He said &quot;no.&quot; We left."),
              ElementsAre("He said &quot;no.&quot;", "We left."));
  EXPECT_THAT(sentences_of("房间很干净。早餐不好吃！"),
              ElementsAre("房间很干净。", "早餐不好吃！"));
  EXPECT_THAT(sentences_of("He was rudeThe iPhone works"),
              ElementsAre("He was rude", "The iPhone works"));
  EXPECT_THAT(sentences_of(" ... \n - "), ElementsAre());
}

TEST(Tokenizer, ReadsAlikeWhatIsOnlyTypedDifferently) {
  for (const auto& [one, other] : std::vector<std::pair<std::string_view, std::string_view>>{
           {"It wasn't clean.", "it WASN t clean"},
           {"It wasn’t clean , no .", "It wasn&#39;t clean, no"},
           {"très bon café", "tre\u0300s bon caf&#233;"},
           {"Straße", "STRASSE"},
           {"ｇｏｏｄ，ok", "good, ok"},
           {"well-kept", "well kept"},
           {"Cons: small", "small"}}) {
    EXPECT_EQ(rows_of(one), rows_of(other)) << one;
  }
}

TEST(Tokenizer, CutsALongRunWithoutSpacesAsItWouldAShortOne) {
  std::string text;
  std::vector<std::uint32_t> expected;
  for (int count = 0; count < 50; ++count) {
    text += "酒店的服务";
    for (const std::uint32_t row : rows_of("酒店的服务")) expected.push_back(row);
  }
  EXPECT_EQ(rows_of(text), expected);
}

TEST(Tokenizer, TheFrontTablesAgreeWithTheSlots) {
  const Model& model = built_in_model();
  const std::size_t spread = model.slot_bits - kCommonBits;
  for (std::size_t place = 0; place < std::size(model.common); ++place) {
    const Slot common = model.common[place];
    ASSERT_EQ(static_cast<bool>(common.entry), model.filter[place] != 0);
    if (!common.entry) continue;
    const std::span slots(model.slots(), std::size_t{1} << model.slot_bits);
    const auto found =
        std::ranges::find(slots.subspan(place << spread), common.check, &Slot::check);
    ASSERT_TRUE(found != slots.end() && found->entry == common.entry);
  }
}

TEST(Tokenizer, FastPathAgreesWithThePlainOne) {
  std::mt19937 random(3);
  for (int round = 0; round < 500; ++round) {
    const std::string text = testing::random_review(random, 60);
    // An exact copy, so that a sanitizer sees any read past the end.
    const std::vector<char> bytes(text.begin(), text.end());
    const std::vector<Token> expected = tokens_of({bytes.data(), bytes.size()});
    testing::for_each_kernel([&] { ASSERT_EQ(tokens_of(text), expected) << text; });
  }
}

}  // namespace
}  // namespace plaudit::reader
