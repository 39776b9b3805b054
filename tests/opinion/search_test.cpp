#include <fmt/format.h>
#include <gmock/gmock.h>

#include <chrono>
#include <random>
#include <thread>

#include "opinion/made_up.h"
#include "opinion/wishes.h"
#include "support/random_text.h"

namespace plaudit {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string read_as(std::string_view text) {
  static const WishTable table("", {});
  constexpr std::array kAims = {"", "no ", "is "};
  std::string subjects;
  for (const Wish& wish : read_wishes(text, table, testing::opinions()).wishes) {
    subjects += (subjects.empty() ? "" : ", ") +
                std::string(kAims.at(static_cast<std::size_t>(wish.aim))) + wish.senses[0].subject;
  }
  return subjects;
}

TEST(Wishes, AreReadAsAVisitorMeansThem) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"Quiet room. Near the metro, good breakfast, no bed bugs!",
       "noise, metro, breakfast, no bed bugs"},
      {"I'd like a cheap clean hotel with a POOL", "cheapness, cleanliness, pool"},
      {"clean pool gym subway", "pool, gym, metro"},
      {"not too noisy & not dirty", "noise, cleanliness"},
      {"no stairs or dogs, but a view", "no stairs, no pets, view"},
      {"soft bed, soft fabric", "bed, fabric"},
      {"bed bugs", "no bed bugs"},
      {"rooftop pool/close to Notre Dame", "rooftop pool, notre dame"},
      {"long battery life; doesn't crash", "battery life, no crashes"},
      {"quiet, no noise", "noise"},
      {"non-smoking room", "no smoke"},
      {"no bed bugs in the room", "no bed bugs"},
      {"no smell in the bathroom, good shower", "no smell, shower"},
      {"no extra charge for parking", "no charge"},
      {"no resort fee or hidden fees", "no resort fee, no hidden fees"},
      {"neither stairs nor smell", "no stairs, no smell"},
      {"no awful breakfast", "breakfast"},
      {"can't live without wifi", "wifi"},
      {"I don't want a room without a view", "view"},
      {"I don't care about breakfast or parking, but a pool", "pool"},
      {"gym. Breakfast doesn't matter", "gym"},
      {"not see-through", "no see through"},
      {"small hotel, old town", "is small hotel, is old town"},
      {"the best hotel", ""}};
  for (const auto& [text, subjects] : cases) EXPECT_EQ(read_as(text), subjects) << text;
}

TEST(Wishes, NoTextIsASyntaxError) {
  constexpr std::string_view kParts[] = {"\"",    "*",     "(",    " ",     " ",      ",",
                                         "no ",   "or ",   "and ", "pool ", "quiet ", "old ",
                                         "zorb ", "room ", "\xFF", "早餐",  "😀",      "near ",
                                         "bed ",  "bugs ", "n't ", "&amp;", "½",      "the "};
  const Reviews reviews = Reviews::from_memory({{"A", "A quiet room, a great pool. 早餐"}});
  std::mt19937 random(1);
  for (int round = 0; round < 60; ++round) {
    const std::string text = testing::random_text(random, kParts, round == 0 ? 5000 : 25);
    EXPECT_EQ(search(reviews, testing::opinions(), text).entities.size(), 1) << text;
  }
}

TEST(Search, TellsHowEachWishWasRead) {
  using enum WishMeaning::Aim;
  const Reviews reviews = Reviews::from_memory(
      {{"A", "A great zorb. There is a blick."}, {"B", "An awful zorb. Bed bugs!"}});
  const SearchResult found = search(reviews, testing::opinions(), "zorb, blick, frob, no bed bugs");
  ASSERT_EQ(found.meanings.size(), 4);
  EXPECT_EQ(found.meanings[0], (WishMeaning{kPraise, "zorb", {}, 2, 1, 1}));
  EXPECT_EQ(found.meanings[1], (WishMeaning{kPraise, "blick", {}, 1, 0, 0}));
  EXPECT_EQ(found.meanings[2], (WishMeaning{kPraise, "frob"}));
  EXPECT_EQ(std::tie(found.meanings[3].aim, found.meanings[3].reviews_against),
            std::tuple(kAbsence, 1));

  std::string many;
  for (char letter = 'a'; letter <= 'v'; ++letter) (many += ", zorb") += letter;
  const SearchResult cut = search(reviews, testing::opinions(), many);
  EXPECT_EQ(cut.meanings.size(), SearchResult::kMostWishes);
  EXPECT_THAT(cut.dropped_wishes, ElementsAre("zorbu", "zorbv"));
  EXPECT_FALSE(cut.is_text_cut);
}

TEST(Search, CountsAlikeWhenAThreadHandsOverItsTallies) {
  // Each entity has 20 rows, which is more in all than a thread keeps. Its two reviews lie far
  // apart.
  constexpr int kEntities = 7000;
  std::string wishes;
  for (char letter = 'a'; letter < 'a' + 19; ++letter) (wishes += ",z") += letter;
  std::vector<Review> reviews;
  reviews.reserve(2 * kEntities);
  for (int at = 0; at < 2 * kEntities; ++at) {
    reviews.push_back({std::to_string(at % kEntities), "good" + wishes});
  }
  const Scorer scorer(Lexicon().add_words("good", Lexicon::kPositive));
  const SearchResult found =
      search(Reviews::from_memory(reviews), scorer, wishes, {.top = 1}, {.threads = 1});
  EXPECT_EQ(found.meanings.at(18).reviews, 2 * kEntities);
  EXPECT_EQ(found.entities.at(0).reviews, 2);
  EXPECT_EQ(found.entities[0].wishes[0].reviews_for, 2);
}

TEST(Search, CanBeCancelledAfterItsScan) {
  struct Cancelled {};
  std::vector<Review> reviews(2000, {"", "A great pool."});
  for (std::size_t at = 0; at < reviews.size(); ++at) reviews[at].id = std::to_string(at);
  bool has_scanned = false;
  const RunOptions run{.on_note =
                           [&](NoteKind, const Note& said) {
                             if (said.code() != NoteCode::kWishRead) return;
                             has_scanned = true;
                             // Now progress is due.
                             std::this_thread::sleep_for(std::chrono::milliseconds(100));
                           },
                       .on_progress =
                           [&](const Progress&) {
                             if (has_scanned) throw Cancelled();
                           }};
  EXPECT_THROW(search(Reviews::from_memory(reviews), testing::opinions(), "pool",
                      {.quotations = false}, run),
               Cancelled);
}

std::vector<std::string> order_for(std::string_view wishes,
                                   const std::vector<testing::Copies>& reviews,
                                   std::string* notes = nullptr) {
  const auto keep = [&](NoteKind, std::string_view note) {
    if (notes != nullptr) notes->append(note);
  };
  std::vector<std::string> ids;
  for (const FoundEntity& entity : search(Reviews::from_memory(testing::repeated(reviews)),
                                          testing::opinions(), wishes, {}, {.on_note = keep})
                                       .entities) {
    ids.push_back(entity.id);
  }
  return ids;
}

TEST(Search, BeingGoodOverallIsNotHavingAPool) {
  const std::vector<testing::Copies> reviews = {
      {"superb", 100, "Wonderful hotel, excellent staff, perfect location."},
      {"with pool", 4, "The pool was nice."},
      {"with pool", 16, "The room was dated."},
      {"bad pool", 20, "The pool was filthy."}};
  EXPECT_THAT(order_for("pool", reviews), ElementsAre("with pool", "superb", "bad pool"));
  EXPECT_EQ(order_for("heated pool", reviews).at(0), "with pool");
  std::string notes;
  EXPECT_EQ(order_for("a helipad", reviews, &notes).at(0), "superb");
  EXPECT_THAT(notes, HasSubstr("no review speaks of \"helipad\""));
}

TEST(Search, MentionsOfAFaultCountAgainst) {
  EXPECT_THAT(order_for("no bed bugs", {{"bitten", 5, "Great hotel, but there were bedbugs."},
                                        {"bitten", 25, "Great hotel."},
                                        {"spared", 3, "Fine, and no bed bugs."},
                                        {"spared", 27, "Comfortable bed."}}),
              ElementsAre("spared", "bitten"));
}

TEST(Search, WhatOthersLikeOrMindNeedNotBeWhatTheVisitorDoes) {
  const std::vector<testing::Copies> reviews = {{"families", 20, "Great for kids. A big hotel."},
                                                {"couples", 20, "Great bar. A small hotel."}};
  EXPECT_THAT(order_for("no kids", reviews), ElementsAre("couples", "families"));
  EXPECT_THAT(order_for("small hotel", reviews), ElementsAre("couples", "families"));
  EXPECT_THAT(order_for("kids", reviews), ElementsAre("families", "couples"));
}

TEST(Search, OneGlowingReviewDoesNotWin) {
  EXPECT_EQ(order_for("breakfast", {{"one", 1, "Superb breakfast!"},
                                    {"many", 45, "Great breakfast."},
                                    {"many", 2, "Poor breakfast."},
                                    {"bad", 40, "Terrible breakfast."}})
                .at(0),
            "many");
}

}  // namespace
}  // namespace plaudit
