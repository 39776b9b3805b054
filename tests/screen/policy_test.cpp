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
