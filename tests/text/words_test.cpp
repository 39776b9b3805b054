#include "text/words.h"

#include <gtest/gtest.h>

#include <random>

#include "index/legacy/first_word_rules.h"
#include "support/kernels.h"
#include "support/random_text.h"
#include "text/characters.h"
#include "text/word_buffer.h"

namespace plaudit {
namespace {

/// The folded words, with "|" where a clause ends between two and "~" for a dash.
std::string outline(const std::vector<Word>& words) {
  std::string result;
  for (const Word& word : words) {
    if (!result.empty()) result += word.starts_clause ? "|" : word.follows_dash ? "~" : " ";
    result += word.folded;
  }
  return result;
}

TEST(Words, FollowTheRules) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"view.Great", "view|great"},
      {"a,b;c:d!e?f(g)h…i\nj\rk", "a|b|c|d|e|f|g|h|i|j|k"},
      {"a-b/c_d\te\"f[g]h", "a b c d e f g h"},
      {"好。好，好、好！", "好|好|好|好"},
      {"staff's l'hôtel", "staff s l hôtel"},
      {"a<br>b<BR/>c<br />d<P>e</p>f", "a|b|c|d|e|f"},
      {"a<b>c < d &c &amp e", "a b c d c amp e"},
      {"&lt;br&gt; &amp;amp; caf&#233; &#x43;af&#XE9;", "br amp|café café"},
      {"a&#0;b&#xD800;c&#99999999999999;d&#;e", "a b c d|e"},
      {"a&#46;b&nbsp;c&#10;d", "a|b c|d"},
      {"co\u00ADop a\u200Bb \u0301c", "coop a b c"},
      {"İ I\u0307 ı I ẞ ﬁ ＡＢ ²", "i i i i ss fi ab 2"},
      {"cafe\u0301 \u1112\u1161\u11AB", "café 한"},
      {"ΟΔΟΣ οδος", "οδοσ οδοσ"},
      {"wifi很好7点", "wifi 很 好 7 点"},
      {"スーパーA ｶﾞｽ", "ス ー パ ー a ガ ス"},
      {"ดีมาก", "ดี ม า ก"},
      {"👍🏽👍a❤️❤", "👍 👍 a ❤ ❤"},
      {"👨‍👩‍👧🇫🇷🇩🇪", "👨👩👧 🇫🇷 🇩🇪"},
      {"Jacuzzi™ tub®", "jacuzzi tub"},
      {"a \u3164 b", "a b"},
      {"a\xFF"
       "b\xE4\xB8",
       "a b"},
  };
  for (const auto& [text, expected] : cases) {
    EXPECT_EQ(outline(split_words(text)), expected) << text;
    EXPECT_EQ(outline(index::legacy::first_words(text)), expected) << text;
  }
}

TEST(Words, DifferBetweenTheRulesOnlyAsWritten) {
  const std::array<std::string_view, 3> cases[] = {
      // The text, its words by the first rules, and by the second.
      {"won't WON’T won´t won`t", "won't won't won't won't", "wont wont wont wont"},
      {"wasn&#39;t wasn&#146;t", "wasn't wasn't", "wasnt wasnt"},
      {"won'ts on'time n't don't\u200e can't好", "won ts on time n't don't can't 好",
       "won ts on time n't dont cant 好"},
      {"isnʼt isn‘t isn′t isn\x92t", "isnʼt isn t isn t isn t", "isnt isnt isnt isnt"},
      {"Didn t DON T. can t", "didn t don t|can t", "didnt dont|cant"},
      {R"(don;t don\'t don''t don' t)", "don|t don t don t don t", "dont dont dont dont"},
      {"did'nt do n't ca n’t", "did nt do n't ca n't", "didnt dont cant"},
      {"coudn't coudn‘t coudn t", "coudn't coudn t coudn t", "coudn't coudn't coudn t"},
      {"won t-shirts won t shirts", "won t shirts won t shirts", "won t shirts won t shirts"},
      {"want an t can. T do n t", "want an t can|t do n t", "want an t can|t do n t"},
      {"a - b- c--d—e – f", "a b c d e f", "a~b~c~d~e~f"},
      {"a-b c–d -5 col·l", "a b c d 5 col l", "a b c d 5 col l"},
      {"a।b،c؟d۔e؛f։g።h፣i။j។k", "a b c d e f g h i j k", "a|b|c|d|e|f|g|h|i|j|k"},
      {"a\u037Eb\u0387c· d፡e፡፡f", "a b c d e f", "a|b|c|d e|f"},
      {"جداً أفضل آمن نصـــاب", "جداً أفضل آمن نصـــاب", "جدا افضل امن نصاب"},
      {"نظيفة مستوى ٥ ـــ", "نظيفة مستوى ٥ ـــ", "نظيفه مستوي 5"},
      {"\u06A9\u062B\u06CC\u0641\u200C\u0647", "\u06A9\u062B\u06CC\u0641\u0647",
       "\u0643\u062B\u064A\u0641\u0647"},
      {"\u05E0\u05B8\u05E7\u05B4\u05D9", "\u05E0\u05B8\u05E7\u05B4\u05D9", "נקי"},
      {"Καθαρός προϊόν ἁπλῶς", "καθαρόσ προϊόν ἁπλῶσ", "καθαροσ προιον απλωσ"},
      {"ТЁПЛЫЙ е\u0308ж за\u0301л мой ѓ", "тёплый ёж за\u0301л мой ѓ", "теплый еж зал мой ѓ"},
      {"सा\u095E हू\u0901", "साफ\u093C हू\u0901", "साफ हू\u0902"},
      {"ինչո՞ւ", "ինչո ւ", "ինչու"},
      {"wifi가 3층tv", "wifi가 3층tv", "wifi 가 3 층 tv"},
  };
  for (const auto& [text, first, second] : cases) {
    EXPECT_EQ(outline(index::legacy::first_words(text)), first) << text;
    EXPECT_EQ(outline(split_words(text)), second) << text;
  }
}

TEST(Words, KeepTheirPlaceInTheOriginal) {
  const std::vector<Word> expected = {
      {"i", {0, 2}, true}, {"isnt", {8, 17}, false}, {"ok", {22, 24}, true}};
  EXPECT_EQ(split_words("İ&quot;isn&#39;t<br/>OK"), expected);
}

TEST(Words, FoldEndlessMarksWithoutLosingAny) {
  std::string text = "x";
  for (int pair = 0; pair < 100'000; ++pair) text += "\u0301\u0316";
  EXPECT_EQ(fold(text).size(), text.size());
}

void expect_same_as_plain(WordBuffer& buffer, const std::vector<std::string>& texts) {
  buffer.clear();
  // Copied to allocations of their exact size, so that the sanitizer sees any read past the end.
  for (const std::string& text : texts) {
    const std::vector<char> exact(text.begin(), text.end());
    buffer.append({exact.data(), exact.size()});
  }
  buffer.split();
  std::vector<std::uint32_t> contractions;
  for (std::size_t text = 0; text < texts.size(); ++text) {
    std::vector<Word> words;
    for (std::uint32_t word = buffer.first_word(text); word < buffer.first_word(text + 1); ++word) {
      words.push_back({std::string(buffer[word]), buffer.span(word), buffer.starts_clause(word),
                       buffer.follows_dash(word)});
      ASSERT_EQ(buffer.text_of(word), text);
      if (is_other_contraction(buffer[word])) contractions.push_back(word);
    }
    ASSERT_EQ(words, split_words(texts[text])) << texts[text];
    const std::size_t middle = texts[text].size() / 2;
    const std::uint32_t first = buffer.first_word(text);
    ASSERT_EQ(
        buffer.first_word_from(middle, first, buffer.first_word(text + 1)) - first,
        std::ranges::count_if(words, [&](const Word& own) { return own.span.begin < middle; }));
  }
  ASSERT_EQ(buffer.first_word(texts.size()), buffer.size());
  ASSERT_TRUE(std::ranges::equal(buffer.contractions(), contractions));

  // Some shortcuts are only taken where no positions are kept.
  WordBuffer unplaced(WordBuffer::Positions::kDrop);
  for (const std::string& text : texts) unplaced.append(text);
  unplaced.split();
  ASSERT_EQ(unplaced.size(), buffer.size());
  for (std::uint32_t word = 0; word < buffer.size(); ++word) {
    ASSERT_EQ(unplaced[word], buffer[word]);
    ASSERT_EQ(unplaced.starts_clause(word), buffer.starts_clause(word));
  }
}

void expect_same_on_random_text(std::span<const std::string_view> pieces) {
  testing::for_each_kernel([&] {
    std::mt19937 random(2);
    WordBuffer buffer(WordBuffer::Positions::kKeep);
    for (int round = 0; round < 1500 && !::testing::Test::HasFailure(); ++round) {
      std::vector<std::string> texts(random() % 4);
      for (std::string& text : texts) text = testing::random_text(random, pieces, 40);
      expect_same_as_plain(buffer, texts);
    }
  });
}

TEST(WordBuffer, AgreesWithThePlainRulesOnEveryByte) {
  testing::for_each_kernel([] {
    WordBuffer buffer(WordBuffer::Positions::kKeep);
    for (int byte = 0; byte < 256; ++byte) {
      for (const std::size_t before : {1, 31, 63, 64}) {
        expect_same_as_plain(buffer,
                             {std::string(before, 'n') + static_cast<char>(byte) + "t end"});
        const std::string start = std::string(before, ' ') + "can";
        expect_same_as_plain(buffer, {start + static_cast<char>(byte) + "t end",
                                      start + " t" + static_cast<char>(byte) + " end",
                                      start + "-" + static_cast<char>(byte) + "end"});
      }
    }
  });
}

TEST(WordBuffer, AgreesWithThePlainRulesOnEveryCharacterAfterEveryKind) {
  WordBuffer buffer(WordBuffer::Positions::kKeep);
  for (char32_t code = 0x80; code < 0x10000 && !HasFailure(); ++code) {
    // The long runs of Han and Hangul, the surrogates and private use are all alike.
    if (code >= 0x3400 && code < 0xF900 && code % 16 != 0) continue;
    std::string text;
    for (const std::string_view before : {" ", "don", "É", "क्", "가", "好", "ดุ"}) {
      append_utf8(code, text += before);
      text += before == "don" ? "'t " : "";
    }
    expect_same_as_plain(buffer, {text});
  }
}

TEST(WordBuffer, AgreesWithThePlainRulesOnScriptsSideBySide) {
  std::vector<std::string_view> pieces = {" ", " ", "a", "t", "n", "don", "'", "’", "-", "7", "."};
  pieces.insert(pieces.end(), {"<br/>", "&#1078;", "&#769;", "&amp;", "\u00A0", "«", "。", "—"});
  pieces.insert(pieces.end(), {"É", "ı", "ß", "ệ", "Ⱥ", "ｎ", "Ｔ", "Ａ", "\u0301", "\u0316"});
  pieces.insert(pieces.end(),
                {"Очень чистая и уютная Квартира", "ά", "ς", "가", "\u11A8", "좋아요"});
  pieces.insert(pieces.end(),
                {"क", "ा", "्", "\u093C", "ب", "\u064E", "\u0651", "\u0654", "\u200C"});
  pieces.insert(pieces.end(), {"ด", "ี", "ุ", "่", "ำ", "房间很干净", "ｶ", "ﾞ", "𠀀", "👍", "\u00AD"});
  pieces.insert(pieces.end(), {"\xD0", "\x80", "\xC0\xAE", "\xED\xA0\x80", "\xE4\xB8"});
  // Runs longer than a kernel takes at once, and the characters at the edges of their ranges.
  pieces.insert(pieces.end(), {"숙소가 정말 깨끗하고, 위치도 좋아요. 또 올게요 가가",
                               "房间很干净房东很热情位置也很方便离地铁近"});
  pieces.insert(pieces.end(),
                {"\uABFF", "\uD77F", "\uD780", "\uD7A4", "\xEA\xB0", "\u4DFF", "\uA000"});
  expect_same_on_random_text(pieces);
}

TEST(WordBuffer, AgreesWithThePlainRulesOnRandomText) {
  constexpr std::string_view kPieces[] = {
      " ",      " ",
      " ",      "a",
      "N",      "n",
      "t",      "T",
      "7",      "'",
      "'",      "`",
      "’",      "n't",
      ".",      ",",
      "-",      "\n",
      "&",      "<",
      "&#39;",  "&#116;",
      "&quot;", "<br/>",
      "é",      "\u0301",
      "İ",      "ß",
      "\u00AD", "\u200B",
      "\u3164", "ж",
      "房",     "间",
      "间",     "。",
      "\uFE00", "👍",
      "\u200D", "\uFDFA",
      "\xE4",   "\xE0\x80\xAE",
      "か",     "\u3099",
      "\xFF",   "The room was quiet and the staff were very kind to all of us that night "};
  expect_same_on_random_text(kPieces);
}

TEST(WordBuffer, AgreesWithThePlainRulesOnContractionsAndDashes) {
  std::vector<std::string_view> pieces = {"'",  "'", "’", "ʼ", "&#39;",
                                          "\\", ";", "-", "–", "&#32;"};
  pieces.insert(pieces.end(), {" ", " ", " ", " ", "t", "t ", " t", "T", "n", "n't", "nt", "4"});
  pieces.insert(pieces.end(), {" do", " don", " Wasn", "can", "shirt", "ｎ", "가", "ё", "ـ", "\r"});
  pieces.emplace_back("The room was quiet and the staff were very kind ");
  expect_same_on_random_text(pieces);
}

TEST(WordBuffer, GrowsWhenFoldingLengthensTheText) {
  std::string text;
  for (int count = 0; count < 2000; ++count) text += "\uFDFA 房间";
  WordBuffer buffer(WordBuffer::Positions::kKeep);
  expect_same_as_plain(buffer, {text, text + std::string(5000, 'a')});
}

}  // namespace
}  // namespace plaudit
