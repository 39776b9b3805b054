#include "reader/reader.h"

#include <gmock/gmock.h>
#include <simdjson.h>

#include "reader/random_review.h"
#include "support/files.h"
#include "support/kernels.h"

namespace plaudit::reader {
namespace {

using ::testing::AnyOf;

int sign_of(int value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }

Review review_of(std::string_view text, Heading heading = Heading::kNone) {
  Review review;
  Reader().read(text, heading, review);
  return review;
}

Side side_of(std::string_view text, Heading heading = Heading::kNone) {
  return review_of(text, heading).approval.side();
}

std::string_view language_of(std::string_view text) { return Reader().language(review_of(text)); }

int sign_about(std::string_view text, std::string_view words, Heading heading = Heading::kNone) {
  Review review;
  Thing thing{text.find(words), text.find(words) + words.size()};
  Reader().read(text, heading, review, {&thing, 1});
  return sign_of(thing.stance);
}

Approval approval_of(std::initializer_list<int> stances) {
  Approval approval;
  for (const int stance : stances) approval.add(static_cast<Stance>(stance));
  return approval;
}

TEST(Approval, RunsFrom0To100AndLeavesOutWhatHasNoView) {
  EXPECT_EQ(approval_of({}).value(), std::nullopt);
  EXPECT_EQ(approval_of({0, 0}).side(), Side::kNone);
  EXPECT_EQ(approval_of({100, 0}).value(), 100);
  EXPECT_EQ(approval_of({-100}).value(), 0);
  EXPECT_EQ(approval_of({1}).side(), Side::kPraise);
  EXPECT_EQ(approval_of({-1}).side(), Side::kComplaint);
  EXPECT_EQ(approval_of({70, -70}).side(), Side::kMixed);
  EXPECT_EQ(approval_of({90, 90, 90, -20}).side(), Side::kPraise);
}

TEST(Reader, ReadsTheSharedCases) {
  std::istringstream lines(testing::read_file(testing::kSourceDir / "tests/cases/opinions.jsonl"));
  simdjson::dom::parser parser;
  for (std::string line; std::getline(lines, line);) {
    const simdjson::dom::element each = parser.parse(line);
    const std::string_view text = each["text"];
    const std::string_view about = each["about"].is_null() ? "" : std::string_view(each["about"]);
    if (text.find(about) == text.npos) continue;
    const int sign = about.empty() ? sign_of(review_of(text).approval.value().value_or(50) - 50)
                                   : sign_about(text, about);
    EXPECT_EQ(sign, std::int64_t(each["sign"])) << text << " about " << about;
  }
}

TEST(Reader, ReadsAndTellsSixteenLanguages) {
  const std::vector<std::array<std::string_view, 3>> cases = {
      {"en", "The staff were wonderful.", "The room was not clean."},
      {"de", "Das Bad war wunderbar.", "Das Zimmer war nicht sauber."},
      {"fr", "Le personnel est adorable.", "La chambre était sale."},
      {"es", "El desayuno estaba muy rico.", "La habitación no estaba limpia."},
      {"it", "La colazione era ottima.", "La camera non era pulita."},
      {"pt", "O atendimento foi ótimo.", "O quarto não estava limpo."},
      {"nl", "Het ontbijt was heerlijk.", "De kamer was niet schoon."},
      {"pl", "Śniadanie było pyszne.", "Pokój nie był czysty."},
      {"ru", "Завтрак был очень вкусный.", "В номере было грязно."},
      {"tr", "Kahvaltı çok güzeldi.", "Oda temiz değildi."},
      {"ar", "الفطور لذيذ جدا", "الغرفة غير نظيفة"},
      {"zh", "早餐很好吃。", "房间不干净。"},
      {"ja", "朝食がとても美味しかったです。", "部屋が汚かったです。"},
      {"ko", "직원들이 정말 친절해요.", "방이 너무 더러웠어요."},
      {"id", "Sarapannya enak sekali.", "Kamarnya tidak bersih."},
      {"vi", "Bữa sáng rất ngon.", "Phòng không sạch sẽ."}};
  for (const auto& [language, praise, complaint] : cases) {
    EXPECT_EQ(side_of(praise), Side::kPraise) << praise;
    EXPECT_EQ(side_of(complaint), Side::kComplaint) << complaint;
    EXPECT_EQ(language_of(praise), language) << praise;
    EXPECT_EQ(language_of(complaint), language) << complaint;
  }
}

TEST(Reader, NeverCallsShortEnglishAnotherLanguage) {
  for (const std::string_view text : {"ok", "Great!", "Super", "Stellar app", "meh", "No", "Hi",
                                      "Excellent", "Terrible hotel", "Ideal base", "A+"}) {
    EXPECT_THAT(language_of(text), AnyOf("en", "und")) << text;
  }
}

TEST(Reader, GivesOtherLanguagesTheirOwnCodeOrNone) {
  const std::vector<std::array<std::string_view, 2>> cases = {
      {"sv", "Vi fick vänta länge på maten och den var kall när den kom."},
      {"cs", "Na jídlo jsme čekali dlouho a přinesli ho studené."},
      {"ro", "Am așteptat mult mâncarea și a venit rece."},
      {"tl", "Ang tagal dumating ng pagkain at malamig na ito."},
      {"uk", "Ми довго чекали на їжу, і її принесли холодною."},
      {"fa", "خیلی منتظر غذا ماندیم و سرد بود"},
      {"th", "รออาหารนานมากและอาหารเย็นแล้ว"}};
  for (const auto& [language, text] : cases) EXPECT_EQ(language_of(text), language) << text;
  for (const std::string_view text :
       {"", "10/10 👍", "ጥሩ ሆቴል", "Janaria hotza zegoen eta luze itxaron genuen."}) {
    EXPECT_EQ(language_of(text), "und") << text;
  }
}

TEST(Reader, ReadsTraditionalChineseAsSimplified) {
  EXPECT_EQ(review_of("房間很髒，服務態度惡劣"), review_of("房间很脏，服务态度恶劣"));
}

TEST(Reader, TakesNoViewOfPlainFacts) {
  for (const std::string_view text :
       {"We went up to our room.", "the breakfast", "Wir kamen am Montag an.", "我们周五到的"}) {
    EXPECT_EQ(side_of(text), Side::kNone) << text;
  }
  EXPECT_EQ(sign_about("We went up to our room.", "room"), 0);
}

TEST(Reader, ReadsATextInTheLightOfItsHeading) {
  const std::string_view wish = "A better breakfast and more comfortable pillows";
  EXPECT_EQ(side_of(wish, Heading::kCons), Side::kComplaint);
  EXPECT_EQ(sign_about(wish, "breakfast", Heading::kCons), -1);
  EXPECT_EQ(sign_about(wish, "pillows", Heading::kCons), -1);
  for (const std::string_view text :
       {"More towels", "Ein größerer Fernseher", "Daha iyi bir kahvaltı", "更好的隔音"}) {
    EXPECT_EQ(side_of(text, Heading::kCons), Side::kComplaint) << text;
  }
  EXPECT_EQ(side_of("The location", Heading::kPros), Side::kPraise);
  EXPECT_EQ(side_of("The location", Heading::kCons), Side::kComplaint);
  for (const std::string_view text : {"Nothing", "n/a", "No Negative", "Nichts.", "没有"}) {
    EXPECT_EQ(side_of(text, Heading::kCons), Side::kNone) << text;
  }
  EXPECT_EQ(side_of("No Positive", Heading::kPros), Side::kNone);
  EXPECT_EQ(side_of("Pros: It is quick and easy to use.\nCons: None."), Side::kPraise);
}

TEST(Reader, IsNotMisledByWordsAlone) {
  EXPECT_EQ(sign_about("It smells amazing.", "smells"), 1);
  EXPECT_EQ(sign_about("I love the smell.", "smell"), 1);
  EXPECT_EQ(sign_about("The smell is heavenly.", "smell"), 1);
  EXPECT_NE(side_of("Kindly improve your breakfast."), Side::kPraise);
  EXPECT_EQ(side_of("The porter was rudeThe lift is on the left"), Side::kComplaint);
  EXPECT_EQ(side_of("We came by trainExcellent soup"), Side::kPraise);
}

TEST(Reader, SplitsASentenceWhereItChangesSide) {
  const std::string_view text = "Clean, quiet room but the staff were rude. We left on Monday.";
  Review review;
  std::vector<Clause> clauses;
  Reader().read(text, Heading::kNone, review, {}, &clauses);
  std::vector<std::tuple<std::string_view, int, bool>> found;
  found.reserve(clauses.size());
  for (const Clause& each : clauses) {
    found.emplace_back(text.substr(each.begin, each.end - each.begin), sign_of(each.stance),
                       each.starts_sentence);
  }
  EXPECT_EQ(found, (decltype(found){{"Clean, quiet room", 1, true},
                                    {"but the staff were rude.", -1, false},
                                    {"We left on Monday.", 0, true}}));
}

TEST(Reader, SayingItAgainChangesNothing) {
  const std::string once = "A lovely room. Breakfast was poor. Kind staff. ";
  std::string often;
  for (int count = 0; count < 30; ++count) often += once;
  EXPECT_EQ(review_of(often).approval.value(), review_of(once).approval.value());
  EXPECT_GT(review_of("Absolutely superb!").approval.value(),
            review_of("Decent.").approval.value());
}

TEST(Reader, ReadsTextsWithNoBreaks) {
  for (const std::string_view piece : {"q", "zq ", "好", "ß", "\u0301", "ﷺ", ",", "👍👎", "&#"}) {
    std::string text;
    while (text.size() < 900) text += piece;
    text += " . The staff were wonderful.";
    EXPECT_EQ(sign_about(text, "staff"), 1) << piece;
  }
}

TEST(Reader, GivesOrderlyResultsThatNoKernelOrEarlierTextChanges) {
  std::mt19937 random(4);
  Reader used;
  for (int round = 0; round < 30; ++round) {
    const std::string text = testing::random_review(random, round % 20 == 0 ? 900 : 40);
    const auto heading = static_cast<Heading>(random() % 3);
    std::vector<Thing> asked;
    for (std::size_t at = 0; at < text.size(); at += random() % 20) {
      asked.push_back({at, std::min(text.size(), at + random() % 12)});
    }
    const auto read = [&](Reader& reader) {
      std::tuple<Review, std::vector<Thing>, std::vector<Clause>> found;
      std::get<1>(found) = asked;
      reader.read(text, heading, std::get<0>(found), std::get<1>(found), &std::get<2>(found));
      return found;
    };
    Reader fresh;
    const auto expected = read(fresh);
    testing::for_each_kernel([&] { ASSERT_TRUE(read(used) == expected) << text; });

    std::vector<Thing> alone = asked;
    fresh.read_things(text, heading, {}, alone);
    ASSERT_TRUE(alone == std::get<1>(expected)) << text;

    Review summed;
    fresh.vote_on_language(text, summed);
    std::size_t end = 0;
    for (const Clause& clause : std::get<2>(expected)) {
      ASSERT_TRUE(end <= clause.begin && clause.begin < clause.end) << text;
      end = clause.end;
      summed.approval.add(clause.stance);
    }
    ASSERT_LE(end, text.size());
    ASSERT_TRUE(summed == std::get<0>(expected)) << text;
  }
}

}  // namespace
}  // namespace plaudit::reader
