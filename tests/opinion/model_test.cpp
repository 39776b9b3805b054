// Every job that needs only opinions runs with a model that is no word list.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "browse/review_list.h"
#include "model/opinion_model.h"
#include "plaudit/error.h"
#include "plaudit/index.h"
#include "plaudit/opinions.h"
#include "support/files.h"

namespace plaudit {
namespace {

/// A clause that ends in a digit gives so many stars of five to all that it mentions.
class StarsModel final : public OpinionModel {
 public:
  std::string name() const override { return "stars-1"; }
  const Language* language() const override { return nullptr; }
  std::int64_t usual_points() const override { return Points::kScale; }

  void judge(const ReviewBlock& block, Judgement& judgement) const override {
    std::span<const Match> mentions = block.mentions;
    for (std::size_t review = block.first; review < block.end; ++review) {
      Judgement::Review whole{.opinions = {judgement.opinions.size()}};
      const std::uint32_t last = block.first_word(review + 1);
      for (std::uint32_t first = block.first_word(review), end = first; first < last; first = end) {
        for (++end; end < last && !block.words.starts_clause(end);) ++end;
        const std::size_t before = judgement.opinions.size();
        if (const char stars = block.words[end - 1][0]; stars >= '1' && stars <= '5') {
          const Match clause{0, first, static_cast<std::uint16_t>(end - first)};
          judgement.opinions.push_back({clause, (stars - '3') * Points::kScale});
          whole.points += judgement.opinions.back().points;
        }
        judgement.mentions.insert(judgement.mentions.end(), take_before(mentions, end).size(),
                                  {before, judgement.opinions.size()});
      }
      whole.opinions.end = judgement.opinions.size();
      whole.approval = std::clamp(whole.points / 4, -Points::kScale, Points::kScale);
      judgement.reviews.push_back(whole);
    }
  }

  /// The longer the clause, the clearer.
  unsigned clarity(const JudgedReview& review, std::size_t mention, bool) const override {
    return std::min<unsigned>(kMostClarity, kClear + review.said_of(mention)[0].words.word_count);
  }
};

class SecondModel : public ::testing::Test {
 protected:
  /// A's pool turns bad in 2021. A word list would take every review for praise.
  static std::string made_up_file() {
    std::string file = "id,date,text\n";
    for (int at = 0; at < 20; ++at) {
      file += fmt::format("A,2020-05-01,Great. The pool {}. The breakfast 4.\n", 4 + at % 2);
      file += fmt::format("A,2021-05-01,Great. The pool {}. The breakfast 4.\n", 1 + at % 2);
      for (const int year : {2020, 2021}) {
        file += fmt::format("B,{}-05-01,Great. The pool {}. The breakfast 2.\n", year, 4 + at % 2);
      }
    }
    return file + "B,2021-05-01,The lovely breakfast gets only 1\n";
  }

  const testing::TempDir folder_;
  const Reviews reviews_ = Reviews::from_files({folder_.write("reviews.csv", made_up_file())});
  const Scorer scorer_ = Scorer::of(std::make_shared<StarsModel>());
};

TEST_F(SecondModel, DrivesTopicsAndChoosesTheirQuotations) {
  const std::vector<Topic> found = topics(reviews_, scorer_, {.top = 1});
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(std::tie(found[0].side, found[0].name, found[0].reviews),
            std::tuple(Side::kPraise, "pool", 60));
  EXPECT_EQ(std::tie(found[1].side, found[1].name, found[1].reviews),
            std::tuple(Side::kComplaint, "breakfast", 41));
  EXPECT_EQ(found[1].quotation.after, " gets only 1");
}

TEST_F(SecondModel, DrivesSearchAndRankAlsoOnAnIndex) {
  const Index index = Index::build(folder_.path() / "index", reviews_);
  for (const Reviews& reviews : {reviews_, index.reviews()}) {
    EXPECT_EQ(search(reviews, scorer_, "pool").entities.at(0).id, "B");
    const FoundEntity best = search(reviews, scorer_, "breakfast").entities.at(0);
    EXPECT_EQ(std::tie(best.id, best.wishes.at(0).reviews_for), std::tuple("A", 40));

    EXPECT_EQ(rank(reviews, scorer_).entities.at(0).score, Points::whole(40));
    const RankedEntity first = rank(reviews, scorer_.about({"pools"})).entities.at(0);
    EXPECT_EQ(std::tie(first.id, first.score), std::tuple("B", Points::whole(60)));
  }
}

TEST_F(SecondModel, DrivesChanges) {
  const Changes found = changes(reviews_, scorer_, "2021");
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(std::tie(found[0].id, found[0].verdict, found[0].before, found[0].after),
            std::tuple("A", Change::Verdict::kWorse, Points{2'500'000}, Points{-500'000}));
  EXPECT_THAT(found[0].topics, ::testing::ElementsAre("pool"));
  EXPECT_EQ(found[1].verdict, Change::Verdict::kUnclear);
}

TEST_F(SecondModel, MarksTheReviewsBehindANumber) {
  const ReviewQuery query{
      .subject = Subject{.terms = {{"pool", {0}}}}, .side = Side::kComplaint, .limit = 1};
  const ReviewList list = list_reviews(reviews_, scorer_, query, {});
  EXPECT_EQ(list.total, 20);
  const ListedReview::Mark& clause = list.reviews.at(0).hits.at(0);
  EXPECT_EQ(list.reviews[0].texts[0].substr(clause.begin, clause.end - clause.begin), "The pool 1");
  EXPECT_EQ(clause.points, Points::whole(-2));
}

TEST_F(SecondModel, HasNoTermsToExplain) { EXPECT_THROW(explain(reviews_, scorer_, "A"), Error); }

}  // namespace
}  // namespace plaudit
