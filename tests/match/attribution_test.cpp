#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "match/language.h"
#include "plaudit/error.h"
#include "plaudit/rank.h"
#include "plaudit/scorer.h"
#include "support/kernels.h"
#include "support/random_text.h"

namespace plaudit {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Scorer opinion_scorer() {
  return Scorer(Lexicon()
                    .add_words("great clean quiet friendly sauber 干净", Points::whole(1))
                    .add_words("tiny rude filthy noise schmutzig 吵", Points::whole(-1))
                    .add_words("\"hot dog\"", Points{}));
}

std::string said_of(const std::string& things, std::string_view text) {
  const Scorer scorer = opinion_scorer().about(split_terms(things));
  std::string terms;
  for (const Hit& hit : scorer.hits(text)) terms.append(terms.empty() ? "" : " ").append(hit.term);
  return terms;
}

TEST(Attribution, FollowsTheWrittenRules) {
  const std::array<std::string, 3> cases[] = {
      {"room", "Great location, tiny room, rude staff", "tiny"},
      {"room", "great location tiny room rude staff", "tiny"},
      {"staff", "the room was tiny staff were friendly", "friendly"},
      {"room", "The room was clean, quiet and very tiny.", "clean quiet tiny"},
      {"room", "The room was clean and friendly staff met us.", "clean"},
      {"room", "We got a clean and quiet room.", "clean quiet"},
      {"room", "The staff were rude and quiet rooms are rare.", "quiet"},
      {"pool", "The pool and the gym were filthy.", "filthy"},
      {"service", "Great food and service.", "great"},
      {"bed", "The bed, sadly, was filthy.", "filthy"},
      {"bed", "A bed with a hot dog, filthy.", "filthy"},
      {"bed", "We saw the bed. Filthy streets!", ""},
      {"bed", "We saw the bed but filthy streets too.", ""},
      {"breakfast", "We had breakfast and the room was clean.", ""},
      {"breakfast", "The room was clean and breakfast was at eight.", ""},
      {"breakfast", "The room was clean and we had breakfast.", ""},
      {"breakfast", "We had breakfast at eight The room was clean", ""},
      {"noise", "Some noise at night.", "noise"},
      {"room bed", "The room and the beds were clean.", "clean"},
      {"\"front desk\"", "Rude front desks, great desk.", "rude"},
      {"zimmer", "Das Zimmer war schmutzig, die Küche sauber.", "schmutzig"},
      {"房间", "房间很干净，街道很吵。", "干净"},
      {"房间", "我们看了房间。很吵", ""},
  };
  testing::for_each_kernel([&] {
    for (const auto& [things, text, hits] : cases) EXPECT_EQ(said_of(things, text), hits) << text;
  });
}

TEST(Attribution, ReachesLessFarWithoutPunctuation) {
  const std::string filler = " x x x x x x x x x x x x ";
  EXPECT_EQ(said_of("room", "room" + filler + "clean."), "clean");
  EXPECT_EQ(said_of("room", "room" + filler + "clean"), "");
  EXPECT_EQ(said_of("room", "room" + filler + filler + "clean."), "");
}

TEST(Attribution, KeepsSomeOfAReviewsOwnHitsWhateverIsAroundIt) {
  constexpr std::string_view kPieces[] = {"room ", "Rooms ", "clean ", "Rude ", "hot dog ", "and ",
                                          "but ",  "The ",   "was ",   "we ",   "a ",       "é ",
                                          "x ",    ", ",     ". ",     "<br>",  "&amp; "};
  std::mt19937 random(1);
  std::vector<Review> reviews(3000);
  for (std::size_t at = 0; at < reviews.size(); ++at) {
    reviews[at] = {std::to_string(at), testing::random_text(random, kPieces, 14)};
  }
  const Scorer all = opinion_scorer();
  const Scorer about = all.about({"room"});
  std::vector<Tally> alone;
  for (const Review& review : reviews) {
    alone.push_back(about.score(review.text));
    const std::vector<Hit> kept = about.hits(review.text);
    ASSERT_TRUE(std::ranges::includes(all.hits(review.text), kept, {}, &Hit::begin, &Hit::begin));
  }
  testing::for_each_kernel([&] {
    for (const RankedEntity& entity : rank(Reviews::from_memory(reviews), about).entities) {
      const std::size_t at = std::stoul(entity.id);
      ASSERT_EQ(entity.tally, alone[at]) << reviews[at].text;
    }
  });
}

TEST(Attribution, TakesAHugeReviewWithNoPunctuation) {
  std::string text;
  for (int count = 0; count < 100'000; ++count) text += "clean clean room ";
  EXPECT_EQ(opinion_scorer().about({"room"}).score(text).hits, 200'000);
}

TEST(Attribution, RefusesThingsThatCannotMatch) {
  EXPECT_THROW(opinion_scorer().about({}), Error);
  EXPECT_THAT(
      [] {
        opinion_scorer().about({"room", ":)"});
      },
      ThrowsMessage<Error>(HasSubstr(":)")));
}

TEST(Plurals, GoBothWays) {
  const std::pair<std::string, std::string> pairs[] = {
      {"bed", "beds"},   {"battery", "batteries"}, {"glass", "glasses"}, {"dish", "dishes"},
      {"bus", "buses"},  {"shelf", "shelves"},     {"tv", "tvs"},        {"child", "children"},
      {"café", "cafés"}, {"price", "prices"},      {"key", "keys"},      {"sea view", "sea views"}};
  for (const auto& [singular, plural] : pairs) {
    EXPECT_THAT(Language::english().with_plurals(singular), Contains(plural));
    EXPECT_THAT(Language::english().with_plurals(plural), Contains(singular));
  }
  EXPECT_THAT(Language::english().with_plurals("news"), ElementsAre("news"));
  EXPECT_THAT(Language::english().with_plurals("房间"), ElementsAre("房间"));
}

}  // namespace
}  // namespace plaudit
