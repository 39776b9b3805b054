// Topics and wishes with the reader. The sentences are made up, and clear enough for any weights.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <set>

#include "opinion/foreign_wishes.h"
#include "opinion/made_up.h"
#include "opinion/search.h"
#include "topic/about.h"
#include "topic/shared_topics.h"

namespace plaudit {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsSupersetOf;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

std::vector<std::string> read_topics(const std::vector<testing::Copies>& reviews) {
  std::vector<std::string> lines;
  for (const Topic& topic :
       topics(Reviews::from_memory(testing::repeated(reviews)), Scorer::reader())) {
    lines.push_back(
        fmt::format("{}{} {}", topic.side == Side::kPraise ? '+' : '-', topic.name, topic.reviews));
  }
  return lines;
}

std::string subjects_of(std::string_view wishes) {
  std::vector<std::string> subjects;
  for (const Wish& wish : read_wishes_in_any_language(wishes).wishes) {
    subjects.push_back((wish.aim == Wish::Aim::kAbsence ? "no " : "") + wish.senses[0].subject);
  }
  return fmt::to_string(fmt::join(subjects, ", "));
}

TEST(Languages, EveryPhrasebookHasEveryTopic) {
  std::set<std::string_view> all;
  for (std::uint32_t topic = 0; topic < shared_topics().topic_count(); ++topic) {
    all.insert(shared_topics().name(topic));
  }
  for (LanguageNumber language = kInEnglish + 1; language <= kLanguageCount; ++language) {
    std::set<std::string_view> own;
    for (const Phrasebook::Entry& entry : Phrasebook::entries_of(language)) {
      EXPECT_NE(entry.kind, Phrasebook::Kind::kUnknown) << entry.term;
      EXPECT_TRUE(parse_term(entry.term).term) << entry.term;
      if (!entry.topic.empty()) own.insert(entry.topic);
    }
    EXPECT_EQ(own, all) << code_of(language);
  }
}

TEST(Languages, ShareTheirTopics) {
  EXPECT_THAT(read_topics({{"A", 1, "The breakfast was wonderful."},
                           {"A", 1, "Das Frühstück war ausgezeichnet."},
                           {"A", 1, "Le petit déjeuner était excellent."},
                           {"A", 1, "El desayuno fue excelente."},
                           {"A", 1, "La colazione era ottima."},
                           {"A", 1, "O café da manhã estava excelente."},
                           {"A", 1, "Het ontbijt was uitstekend."},
                           {"A", 1, "Śniadanie było świetne."},
                           {"A", 1, "Завтрак был отличный."},
                           {"A", 1, "Kahvaltı çok güzeldi."},
                           {"A", 1, "الفطور ممتاز"},
                           {"A", 1, "早餐非常好。"},
                           {"A", 1, "朝食はとても良かったです。"},
                           {"A", 1, "조식이 정말 좋았어요."},
                           {"A", 1, "Sarapannya sangat bagus."},
                           {"A", 1, "Bữa sáng rất tuyệt vời."}}),
              ElementsAre("+breakfast 16"));
}

TEST(Languages, AReviewsOwnSettlesAWord) {
  EXPECT_THAT(read_topics({{"A", 4, "Das Bad war wirklich wunderbar."},
                           {"A", 3, "La camera era davvero bellissima."},
                           {"A", 2, "The camera is really excellent."},
                           {"A", 1, "The staff were very bad."}}),
              ElementsAre("+bathroom 4", "+room 3", "+camera 2", "-staff 1"));
}

TEST(Languages, OnlyNounsAreDiscovered) {
  EXPECT_THAT(read_topics({{"A", 5, "Der Beamer war wirklich hervorragend. Das Hotel ist toll."},
                           {"A", 4, "Le hamac était vraiment magnifique. Un séjour parfait."},
                           {"A", 3, "The zorb was wonderful. The hotel was great."},
                           {"A", 9, "Otel çok güzel ve çok iyi, her şey için teşekkürler."}}),
              ElementsAre("+beamer 5", "+hamac 4", "+zorb 3"));
}

TEST(Languages, AnEntitysOwnNameIsNoTopic) {
  EXPECT_THAT(read_topics({{"Tables on Ice", 5, "The folks at tables on ice are wonderful."},
                           {"Tables on Ice", 5, "The support at Tables on ice is great."}}),
              Not(Contains(::testing::HasSubstr("ice"))));
  EXPECT_THAT(read_topics({{"Garden Court", 5, "Garden Court is wonderful."},
                           {"Garden Court", 2, "The garden is wonderful."}}),
              ElementsAre("+garden 2"));
}

TEST(Languages, PraiseOfASmellIsNoComplaint) {
  EXPECT_THAT(read_topics({{"Soap", 1, "It smells amazing."}, {"Soap", 1, "I love the smell."}}),
              ElementsAre("+smell 2"));
}

TEST(Languages, AWishMeansTheSameInEach) {
  for (const char* wishes :
       {"quiet room, good breakfast", "ruhiges Zimmer, gutes Frühstück",
        "chambre calme et bon petit déjeuner", "habitación tranquila y buen desayuno",
        "camera silenziosa, buona colazione", "quarto silencioso e bom café da manhã",
        "rustige kamer met goed ontbijt", "cichy pokój, dobre śniadanie",
        "тихий номер и хороший завтрак", "sessiz oda, iyi kahvaltı", "غرفة هادئة وفطور جيد",
        "安静的房间，早餐好", "静かな部屋と良い朝食", "조용한 객실, 좋은 조식",
        "kamar yang tenang dan sarapan bagus", "phòng yên tĩnh, bữa sáng tốt", "quiet, 早餐"}) {
    EXPECT_EQ(subjects_of(wishes), "noise, breakfast") << wishes;
  }
}

TEST(Languages, WishesAreRead) {
  for (const auto& [wishes, subjects] : std::vector<std::pair<const char*, const char*>>{
           {"Zimmer ohne Treppen", "no stairs"},
           {"階段なし", "no stairs"},
           {"merdiven olmayan", "no stairs"},
           {"keine Bettwanzen, nicht laut", "no bed bugs, noise"},
           {"pas loin du métro", "metro"},
           {"lit confortable", "bed"},
           {"干净安静靠近地铁", "cleanliness, noise, metro"},
           {"ruhig, nahe Hyde Park", "noise, hyde park"},
           {"gutes Bad", "bathroom"},
           {"camera", "camera"},
           {"camera pulita", "cleanliness"},
           {"personal trainer", "personal trainer"},
           {"washing machine", "washing machine"},
           {"!?", ""}}) {
    EXPECT_EQ(subjects_of(wishes), subjects) << wishes;
  }
}

TEST(Languages, AWishFindsWhatWasSaidInTheOthers) {
  const Reviews reviews = Reviews::from_memory(testing::repeated({
      {"A", 5, "早餐非常好。"},
      {"A", 2, "Es gab hier keine Bettwanzen."},
      {"B", 4, "El desayuno fue horrible."},
      {"B", 3, "Il y avait des punaises de lit dans la chambre."},
  }));
  const SearchResult found = search(reviews, Scorer::reader(), "gutes Frühstück, no bed bugs");
  std::vector<std::string> counts;
  for (const FoundEntity& entity : found.entities) {
    for (const WishEvidence& wish : entity.wishes) {
      counts.push_back(fmt::format("{} {}:{}", entity.id, wish.reviews_for, wish.reviews_against));
    }
  }
  EXPECT_THAT(counts, ElementsAre("A 5:0", "A 2:0", "B 0:4", "B 0:3"));
  EXPECT_EQ(found.entities[0].wishes[0].quotation.value().hit, "早餐");
}

TEST(Languages, MachinesAgreeWithOne) {
  const std::vector<Review> first = testing::repeated(
      {{"A", 3, "Das Bad war wirklich wunderbar."}, {"B", 3, "The bathroom was disgusting."}});
  const std::vector<Review> second = testing::repeated({{"A", 2, "卫生间非常干净。"}});
  const auto spread = [&](const Scorer& scorer) {
    return RemoteCorpus([&, scorer](const std::string& question) {
      std::vector<std::string> answers{""};
      for (const std::vector<Review>& part : {first, second}) {
        answers.push_back(RemoteCorpus::answer(question, Reviews::from_memory(part), scorer, {}));
      }
      return RemoteCorpus::merge_answers(
          question, [&, at = answers.size()]() mutable { return answers[--at]; });
    });
  };
  RemoteCorpus read = spread(Scorer::reader());
  const SearchResult found = search(read, Scorer::reader(), "salle de bain", {}, {});
  EXPECT_EQ(found.meanings.at(0).reviews_for, 5);
  EXPECT_EQ(found.meanings[0].reviews_against, 3);
  EXPECT_EQ(topics(read, Scorer::reader(), {}, {}).at(0).reviews, 5);

  EXPECT_EQ(spread(testing::opinions()).tally(TallyPlan()).coverage.left_out, 5);
}

TEST(Languages, AThingStandsForItsTopic) {
  const auto terms_about = [](const std::string& thing) {
    std::vector<std::string> terms;
    for (const TopicTable::Row& row :
         rows_about_in_any_language({{parse_term(thing).term.value()}})) {
      if (!row.topics.empty()) terms.push_back(row.term);
    }
    return terms;
  };
  EXPECT_THAT(terms_about("Frühstück"), IsSupersetOf({"breakfast", "早餐"}));
  EXPECT_THAT(terms_about("早餐"), IsSupersetOf({"breakfast", "frühstück*"}));
  EXPECT_THAT(terms_about("chat"), Contains("chats"));
  EXPECT_THAT(terms_about("zorb"), UnorderedElementsAre("zorb", "zorbs"));
}

}  // namespace
}  // namespace plaudit
