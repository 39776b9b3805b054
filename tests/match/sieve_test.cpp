#include <gtest/gtest.h>

#include <random>

#include "match/batch_matcher.h"
#include "support/kernels.h"
#include "support/packed_texts.h"
#include "support/random_text.h"
#include "text/characters.h"

namespace plaudit {
namespace {

TextMatcher matcher_of(std::span<const std::string_view> written) {
  std::vector<Term> terms;
  for (const std::string_view term : written) terms.push_back(parse_term(term).term.value());
  return TextMatcher(std::move(terms));
}

bool has_sieve(std::string_view term) { return !matcher_of({&term, 1}).sieves().empty(); }

/// Each review's terms, in order.
std::vector<std::vector<std::uint32_t>> terms_found(BatchMatcher matcher, const Batch& batch) {
  std::vector<std::vector<std::uint32_t>> terms;
  matcher.for_each_review(batch, [&](const ReviewMatches& review) {
    terms.emplace_back();
    for (const Match& match : review.matches) terms.back().push_back(match.term);
  });
  return terms;
}

void expect_runs_to_add_up(const TextMatcher& matcher, const Batch& batch,
                           const std::vector<std::vector<std::uint32_t>>& by_review,
                           std::mt19937& random) {
  std::vector<std::uint32_t> firsts;
  std::vector<std::vector<std::uint32_t>> expected;
  for (std::uint32_t review = 0; review < batch.size(); ++review) {
    if (review == 0 || random() % 3 == 0) {
      firsts.push_back(review);
      expected.emplace_back();
    }
    expected.back().insert(expected.back().end(), by_review[review].begin(),
                           by_review[review].end());
  }
  firsts.push_back(batch.size());
  using enum BatchMatcher::Counting;
  std::vector<std::vector<std::uint32_t>> found(expected.size());
  BatchMatcher(matcher, random() % 2 == 0 ? kMatches : kMatchesAndWords)
      .for_each_run(batch, firsts, [&](std::size_t run, std::size_t, std::span<const Match> own) {
        for (const Match& match : own) found.at(run).push_back(match.term);
      });
  EXPECT_EQ(found, expected);
}

TEST(BatchMatcher, CountsTheWordsOfRunsThatSpanBlocks) {
  constexpr std::uint32_t kReviews = 6000;
  const std::string_view terms[] = {"bed"};
  const TextMatcher matcher = matcher_of(terms);
  Batch batch{.text_columns = 2};
  batch.ids.resize(kReviews);
  batch.texts.assign(kReviews * batch.text_columns, "a big bed");
  const std::vector<std::uint32_t> firsts = {0, 1, 2000, 2001, 2002, 5000, kReviews};
  std::vector<std::size_t> words(firsts.size() - 1);
  std::vector<std::size_t> hits(words.size());
  BatchMatcher(matcher, BatchMatcher::Counting::kMatchesAndWords)
      .for_each_run(batch, firsts,
                    [&](std::size_t run, std::size_t count, std::span<const Match> own) {
                      words.at(run) += count;
                      hits.at(run) += own.size();
                    });
  for (std::size_t run = 0; run < words.size(); ++run) {
    const std::size_t texts = batch.text_columns * (firsts[run + 1] - firsts[run]);
    EXPECT_EQ(std::pair(words[run], hits[run]), std::pair(3 * texts, texts));
  }
}

TEST(WordSieve, IsNotUsedForWordsThatDependOnTheirNeighbours) {
  for (const std::string_view term : {"clean", "front desk", "view*", "hôtel", "干净", "👍"}) {
    EXPECT_TRUE(has_sieve(term)) << term;
  }
  for (const std::string_view term : {"can", "didn't", "t shirt", "a*", "br", "nbsp", "on't"}) {
    EXPECT_FALSE(has_sieve(term)) << term;
  }
}

/// Each piece that a sieve keeps, after the number of its text. By default it is the last sieve.
void expect_pieces(std::vector<std::string_view> terms, std::vector<std::string_view> texts,
                   std::string_view expected, std::optional<std::size_t> sieve = {}) {
  const TextMatcher matcher = matcher_of(terms);
  testing::for_each_kernel([&] {
    WordSieve::Scratch scratch;
    const std::span<const WordSieve> sieves = matcher.sieves();
    const auto pieces = sieves[sieve.value_or(sieves.size() - 1)].sift(texts, {}, scratch);
    ASSERT_EQ(pieces.has_value(), !plain_kernel_chosen());
    if (!pieces) return;
    std::string found;
    for (const Piece& piece : *pieces) (found += std::to_string(piece.text)) += piece.view();
    EXPECT_EQ(found, expected);
  });
}

TEST(WordSieve, KeepsLittleOfPlainText) {
  const std::vector<std::string_view> texts = {
      "Cleaner than most, a big bed and a caf&#233;. It’s £5, très unclean.", "Nothing here",
      "BED"};
  expect_pieces({"clean", "bed"}, texts, "0bed0caf&#233;2BED", 0);
  expect_pieces({"clean*", "bed"}, texts, "0Cleaner0bed0caf&#233;2BED", 0);
  expect_pieces({"clean", "bed"}, texts, "0Cleaner0bed0caf&#233;0£52BED");
}

TEST(WordSieve, KeepsLittleOfOtherScripts) {
  expect_pieces({"kahvaltı", "iyi"},
                {"Odası sıcaktı, çalışanlar hızlı ve KAHVALTI İyi, ulaşımı kolaydı"},
                "0KAHVALTI0İyi");
  expect_pieces({"sạch", "đẹp"}, {"Phòng rộng và SẠCH, biển rất đẹp"}, "0SẠCH0đẹp");
  expect_pieces({"अच्छा", "कमरा"}, {"यह कमरा बहुत अच्छा और साफ है।"}, "0कमरा0अच्छा");
  expect_pieces({"干净", "地铁站"}, {"房间很干净，离地铁口和地铁站都近。"}, "0干净0地铁站");
  expect_pieces({"部屋", "きれい"}, {"お部屋はとてもきれいで、きれた電球もない。"}, "0部屋0きれい");
  expect_pieces({"อร่อย", "น้ำ"}, {"อาหารอร่อยมาก แต่น้ำแข็งทำให้ปวดฟัน"}, "0อร่อย0น้ำ");
}

void expect_matches_of_whole_text(std::vector<std::string_view> terms,
                                  std::vector<std::string_view> pieces) {
  pieces.insert(pieces.end(),
                {"'", "’", "-", ".", ",", "!", "\n", "<br />", "&amp;", "&#46;", "。"});
  pieces.insert(pieces.end(), {"\u0301", "\u00AD", "&#173;", "\u200B", "\u0640", "\u00A0", "👍"});
  pieces.insert(pieces.end(), pieces.size() / 4, " ");
  // Without so much that is of no interest, the sieve would stand aside.
  const std::string filler = " " + std::string(300, 'o') + " ";

  testing::for_each_kernel([&] {
    std::mt19937 random(7);
    for (int round = 0; round < 400 && !::testing::Test::HasFailure(); ++round) {
      std::ranges::shuffle(terms, random);
      const TextMatcher matcher = matcher_of(std::span(terms).first(1 + random() % terms.size()));
      ASSERT_FALSE(matcher.sieves().empty());
      Batch batch{.text_columns = 1 + random() % 2};
      batch.ids.resize(round % 40 == 0 ? 300 : 8);
      std::vector<std::string> texts(batch.size() * batch.text_columns);
      for (std::string& text : texts) {
        text = testing::random_text(random, pieces, 20);
        if (random() % 2 == 0) text += filler + testing::random_text(random, pieces, 20);
        batch.texts.push_back(text);
      }
      const auto whole = terms_found({matcher, WordBuffer::Positions::kDrop}, batch);
      const std::vector<char> memory =
          round % 4 != 0 ? testing::pack_texts(batch) : std::vector<char>();
      for (const WordSieve& sieve : matcher.sieves()) {
        const auto sifted = terms_found({matcher, std::span(&sieve, 1)}, batch);
        for (std::size_t review = 0; review < batch.size(); ++review) {
          ASSERT_EQ(sifted[review], whole[review]) << batch.joined_text(review);
        }
      }
      expect_runs_to_add_up(matcher, batch, whole, random);
    }
  });
}

TEST(WordSieve, LeavesTheMatchesOfEnglish) {
  expect_matches_of_whole_text(
      {"clean", "bed", "spa", "z", "5", "24h", "view*", "fi*", "masse", "cafes", "cleané", "xe9",
       "99", "coudn't", "bed bugs", "spa 5 vie*", "z z", "bed 好", "extraordinarilyclean"},
      {"clean", "CLEAN",  "cle",    "an",    "bed",    "bugs",     "Spa",
       "z",     "5",      "24",     "h",     "view",   "s",        "coudn",
       "t",     "don",    "n",      "cafe",  "ma",     "e",        "extraordinarily",
       "`",     "_",      "{",      "\\",    ";",      "#",        "&",
       "\r",    "<",      "&nbsp;", "&#99;", "&#xe9;", "é",        "ß",
       "ﬁ",     "ｃｌｅ", "ｚ",     "５",    "ı",      "·",        "好",
       "가",    "Ж",      "٥",      "\x80",  "\xD0",   "\xE4\xB8", "\xFF",
       "\x92"});
}

TEST(WordSieve, LeavesTheMatchesOfWholeWords) {
  expect_matches_of_whole_text(
      {"clean", "bed", "z", "5", "24h", "cleané", "cleanbed", "cleanbedz", "cleancleanclean",
       "cleancleancleanz", "cleancleancleanbed"},
      {"clean", "CLEAN", "cleanCLEANclean", "bed",  "Z", "5",  "24", "h", "\x15", "_", "{",
       "/",     "&",     "&#99;",           "lean", "é", "ｚ", "好", "£", "–",    "´", "\xC2",
       "\xA3"});
}

TEST(WordSieve, LeavesTheMatchesOfAlphabets) {
  expect_matches_of_whole_text(
      {"été", "très", "à", "şık", "größe", "bed", "ряд", "ряд*", "еж", "мой", "я", "я ряд", "οδος",
       "été à", "نظيف", "👍", "好"},
      {"é", "É",       "e",       "té", "tr", "ès", "È",  "s",  "à",  "Ş",  "ık", "grÖ",
       "ß", "SSe",     "bed",     "÷",  "Р",  "р",  "яд", "Я",  "Ё",  "е",  "ж",  "мо",
       "й", "и\u0306", "&#1088;", "ΟΔ", "οδ", "ός", "ΟΣ", "نظ", "يف", "یف", "好", "가"});
}

TEST(WordSieve, LeavesTheMatchesOfLettersThatFoldToAscii) {
  expect_matches_of_whole_text(
      {"iyi", "ışık", "kahvaltı*", "sıcak su", "i", "iiiiiii", "kişi", "ssi", "sık*", "ki"},
      {"i",      "ı",       "İ", "I", "i\u0307", "y",   "Y",  "ş", "Ş", "k", "K",
       "\u212A", "kahvalt", "s", "ſ", "ß",       "cak", "su", "ğ", "ĳ", "ŉ", "iıİ"});
}

TEST(WordSieve, LeavesTheMatchesOfHanAndHangul) {
  expect_matches_of_whole_text(
      {"干净",    "净",  "净一",  "一干净", "干净一干", "干干干干干干", "一 wifi", "wifi",
       "wifi 一", "一*", "干净*", "一净",   "干 가",    "가",           "각",      "가가*",
       "가 힘",   "힘",  "ガ",    "é"},
      {"干",     "干",           "净",       "净", "一", "一",     "干干干", "\u2F32", "\u4DC0",
       "㊀",     "\uFE00",       "&#20928;", "，", "「", "wifi",   "ｗifi",  "가",     "가",
       "\u11A8", "\u1100\u1161", "힘",       "ｶﾞ", "カ", "\u3099", "É",      "𠀀"});
}

TEST(WordSieve, LeavesTheMatchesOfKana) {
  expect_matches_of_whole_text(
      {"あが", "あかが", "かか", "が", "か", "あがあ", "パー", "部屋", "屋が", "々", "あ wifi",
       "より", "かかかかかかかかあ", "あ*", "十"},
      {"あ", "あ", "か", "か", "が", "\u3099", "&#12441;", "ハ",      "\u309A",
       "パ", "ﾊ",  "ﾟ",  "ー", "部", "屋",     "々",       "〸",      "ゟ",
       "よ", "・", "゠", "、", "「", "\u3000", "wifi",     "かかかか"});
}

TEST(WordSieve, LeavesTheMatchesOfThai) {
  expect_matches_of_whole_text(
      {"อร่อย", "อร", "ร่", "ร", "น้ำ", "ำ", "ดีมาก", "ดุ่", "ดุ*", "ด่", "นํา", "อ ๑", "รร่ร", "é"},
      {"อ", "อ", "ร",   "ร",      "ร่",      "อย",     "น",      "ำ",      "า",
       "ด", "ด", "มาก", "\u0E48", "\u0E49", "\u0E4D", "\u0E35", "\u0E38", "&#3656;",
       "฿", "๑", "๚",   "ๆ",      "\u0E3B", "ຳ",      "ນ",      "É",      "a"});
}

TEST(WordSieve, LeavesTheMatchesOfAlphabetsOfThreeBytes) {
  expect_matches_of_whole_text(
      {"अच्छा", "क्ष", "हां", "फोन", "न", "क*", "न है", "sạch", "ạ", "đẹp", "ở", "sạch sẽ", "ss"},
      {"अ",      "च्छा",    "क",  "क", "\u094D", "\u0951", "ष", "हा",     "ँ",  "ं",  "फ",
       "\u095E", "\u093C", "ो",  "न", "\u0929", "है",      "।", "s",      "S", "ạ", "Ạ",
       "a",      "\u0323", "ch", "Đ", "ẹp",     "Ở",      "ơ", "\u0309", "ẽ", "ẞ"});
}

TEST(WordSieve, ManyDifferentPiecesKeepTheirMatches) {
  const std::string_view terms[] = {"clean*", "bed"};
  const TextMatcher matcher = matcher_of(terms);
  std::mt19937 random(3);
  Batch batch;
  batch.ids.resize(30'000);
  std::vector<std::string> texts(batch.size());
  for (std::string& text : texts) {
    const std::string number = std::to_string(random() % 20'000);
    text =
        std::string(100, 'o') + (random() % 2 == 0 ? " Clean" + number : " bed&" + number + "&bed");
    batch.texts.push_back(text);
  }
  EXPECT_TRUE(terms_found({matcher, matcher.sieves().first(1)}, batch) ==
              terms_found({matcher, WordBuffer::Positions::kDrop}, batch));
}

TEST(WordSieve, TakesOnlySteadyLettersForHanAndHangul) {
  for (char32_t code = 0x4E00; code < 0xD780; code = code == 0x9FFF ? 0xAC00 : code + 1) {
    const CharacterTraits traits = CharacterTraits::of(code);
    ASSERT_EQ(traits.simple_fold(), code);
    ASSERT_EQ(traits.kind(), code < 0xAC00 ? CharacterKind::kLoneLetter : CharacterKind::kLetter);
  }
}

}  // namespace
}  // namespace plaudit
