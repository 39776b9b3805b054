#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "plaudit/error.h"
#include "plaudit/screen.h"
#include "support/files.h"

namespace plaudit {
namespace {

Ruling ruling_on(const Screener& screener, std::string_view text) {
  return screener.judge(screener.screen(text));
}

const Screener& built_in() {
  static const Screener screener = Screener::from_policy({read_rules("profanity")});
  return screener;
}

void expect_stopped(bool is_stopped, std::initializer_list<const char*> texts) {
  for (const char* text : texts) EXPECT_EQ(built_in().screen(text).held(), is_stopped) << text;
}

TEST(Policy, StarsAndTagsHideNothing) {
  for (const auto& [text, masked] : {std::pair("F**K IT", "**** IT"),
                                     {"é sh*t!", "é ****!"},
                                     {"an a**hole", "an *******"},
                                     {"f*u*c*k it", "******* it"},
                                     {"fu**ck** it", "******** it"},
                                     {"fu<b></b>ck this", "*********** this"},
                                     {"<i>c</i><!-- é -->rap", "<i>******************"},
                                     {"b<a href=\"x\">*tch</a>", "*****************</a>"},
                                     {"I will <b>hurt</b> you", "**********************"}}) {
    EXPECT_EQ(built_in().screen(text).masked, masked);
  }
  expect_stopped(
      false, {"a 4* hotel, 5***** staff", "*clean*quiet*cheap", "wasn*t bad", "5h1t*", "as<br>s",
              "<li>cr</li><li>ap</li>", "the stairs <b>will</b> kill you", "a < b and c > d"});
}

TEST(Policy, ATermWithNoCategoryIsTakenAsWritten) {
  Policy policy{read_rules("profanity")};
  policy.rules.insert(policy.rules.end(), {{"scam"}, {"damit"}, {"tell someone"}});
  const Screener screener = Screener::from_policy(policy);
  EXPECT_FALSE(screener.screen("sc*m sc<b>am. I will tell the manager").held());
  EXPECT_TRUE(screener.screen("Wir waren damit sehr zufrieden").held());
}

TEST(Policy, ABannedVerbKeepsItsOwnAction) {
  Policy policy{read_rules("profanity")};
  policy.rules.push_back({"shoot", "guns", Action::kMask});
  const Screener screener = Screener::from_policy(policy);
  EXPECT_EQ(ruling_on(screener, "A photo shoot"), (Ruling{Decision::kMask, {"guns"}}));
  EXPECT_EQ(ruling_on(screener, "I will shoot the owner"),
            (Ruling{Decision::kHold, {"guns", "threat"}}));
}

TEST(Policy, ThreatsAgainstAnyPerson) {
  expect_stopped(true,
                 {"I am going to kill the manager", "I'm going to shoot the owner",
                  "I’ll stab that rude night receptionist", "WE WILL MURDER YOUR FAMILY",
                  "im gonna strangle the waiters", "Gonna kill our host", "I will k*ll the chef",
                  "I will come back tomorrow and shoot everyone", "I will personally kill you",
                  "I swear I will beat up the driver", "Someone should shoot the landlord",
                  "I want to kill all the staff", "I <b>will</b> poison the cook",
                  "I will kill the owner's wife", "I will slit the owner's throat",
                  "I will shoot Mr Brown", "I am coming to kill the owner",
                  "I am going to burn the hotel down", "I'm going to beat the manager to death"});
  expect_stopped(false,
                 {"I will kill the app", "I will kill the server process",
                  "I'm going to shoot the owner an email", "I will not kill the manager",
                  "The stairs will kill the porter", "I want to kill the time with my family",
                  "You can't beat the staff", "I want to shoot my kids at play",
                  "I will kill the staff with kindness", "It wouldn't kill the staff to smile",
                  "I'm going to shoot the sunset", "I will kill the lights. The manager agrees",
                  "We will beat the people to it"});
  EXPECT_EQ(built_in().screen("I will kill the manager now").masked, "I will **************** now");
}

TEST(Policy, AnotherLanguagesWordIsExcusedOnlyInThatLanguage) {
  expect_stopped(false,
                 {"Le train était en retard, mais notre hôte nous a attendus.",
                  "Wir waren damit sehr zufrieden und kommen gern wieder.", "Arrivée en retard",
                  "Damit kann man leben", "Die Wände sind nicht dick", "Alles dik in orde",
                  "Hij legde uit hoe alles werkte", "Avevamo un bimbo piccolo",
                  "Kike fue un gran anfitrión", "O quarto tinha cheiro de mofo",
                  "Frukosten var slut när vi kom", "Hotel ini dekat dengan jalan Dago",
                  "Great stay, thank you! Notre vol avait du retard et il nous a attendus"});
  expect_stopped(
      true, {"retard", "damit", "The owner is such an utter retard et le la les de",
             "Retard! Merci pour tout, nous avons aimé", "le la les you hoe de het een",
             "What a dick und der die das ist nicht", "stupid slut och det är inte",
             "She was rude and a total en le retard de", "Wir sind sehr retard und nicht",
             "Le train était en retard. This guy, retard, et voilà", "Das ist nicht fuck und so",
             "Le train était en ret*rd"});
}

TEST(Policy, TheStrongestActionWins) {
  const Policy policy{{{"darn", "mild", Action::kMask},
                       {"scam", "fraud"},
                       {"email", "", Action::kMask},
                       {"or else", "threat", Action::kReject},
                       {"darn socks", "", Action::kAllow}},
                      {ContactKind::kEmail}};
  const Screener screener = Screener::from_policy(policy);
  EXPECT_EQ(ruling_on(screener, "we darn socks").decision, Decision::kPass);
  EXPECT_EQ(ruling_on(screener, "darn email").decision, Decision::kMask);
  EXPECT_EQ(ruling_on(screener, "darn a@example.com").decision, Decision::kHold);
  const Ruling ruling = ruling_on(screener, "scam! darn, a@example.com or else, scam");
  EXPECT_EQ(ruling.decision, Decision::kReject);
  EXPECT_THAT(ruling.reasons, ::testing::ElementsAre("fraud", "mild", "email", "threat"));
}

TEST(Policy, ARepeatedTermHasAllItsRules) {
  const Policy policy{{{"scam", "a", Action::kMask}, {"darn"}, {"SCAM", "b", Action::kReject}}};
  for (const bool inside_words : {false, true}) {
    const Screener screener = Screener::from_policy(policy, {.inside_words = inside_words});
    EXPECT_EQ(ruling_on(screener, "scam").decision, Decision::kReject);
    EXPECT_THAT(ruling_on(screener, "scam").reasons, ::testing::ElementsAre("a", "b"));
  }
}

TEST(Policy, OneThatForbidsNothingIsRefused) {
  EXPECT_THROW(Screener::from_policy({}), Error);
  EXPECT_THROW(Screener::from_policy({{{"fine", "", Action::kAllow}}}), Error);
}

TEST(Policy, AnUnreadReviewIsHeld) {
  const Screener screener = Screener::from_policy({{{"unread"}}});
  const testing::TempDir folder;
  const Reviews reviews = Reviews::from_files(
      {folder.write("r.csv", "id,review\nA,unread\nB,a,b\nC,\n")}, {.skip_bad = true});
  std::vector<Decision> decisions;
  const ScreenSummary summary = screen(reviews, screener, ScreenRows::kAll, [&](auto batch) {
    for (const ScreenedReview& review : batch) {
      decisions.push_back(screener.judge(review.verdict).decision);
    }
  });
  EXPECT_EQ(decisions, (std::vector{Decision::kHold, Decision::kError, Decision::kPass}));
  EXPECT_EQ(summary.held, 2);
}

}  // namespace
}  // namespace plaudit
