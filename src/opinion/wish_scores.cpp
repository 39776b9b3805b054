// Three reviews that like the breakfast prove little, and a fine hotel with no pool does not meet a
// wish for one. So a wish's score has three parts:
//
//   1. How much the reviews that judge it approve, as if kPriorOpinions more had said what entities
//      of the same overall standing usually get.
//   2. A little of that standing itself.
//   3. Whether the entity has the thing at all: how often it is praised for it, against how often
//      those that have it are.
//
// The constants were chosen by agreement with guests' stars; docs/accuracy.md has the figures.
// Tested in tests/opinion/search_test.cpp.
#include "opinion/wish_scores.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace plaudit {
namespace {

constexpr double kPriorOpinions = 10;
constexpr double kPriorReviews = 5;
/// An entity has a thing if it is praised for it at this share of the usual rate.
constexpr double kSureRate = 0.25;
constexpr double kScoreWithout = 0.3;
/// With the reader, an approval loses this much over the root of its number of opinions, so that of
/// two equals the better known comes first.
constexpr double kDoubt = 0.2;

struct Blend {
  std::string_view subject;
  double standing = 0.2;  ///< Its share of the score.
  double silence = 0;     ///< What a review with no opinion weighs, against one with.
  double approval_of_silence = 0;
};

constexpr std::array kBlendsOfWordLists = {
    // Guests of good hotels take it for granted, and those of cheap ones are glad to report it.
    Blend{.subject = "cleanliness", .silence = 1, .approval_of_silence = 0.6},
    Blend{.subject = "location", .standing = 0.1},
    // A price is good by what one gets for it. "Cheap" is a topic of its own.
    Blend{.subject = "price", .standing = 0.6},
};

constexpr std::array kBlendsOfReader = {
    Blend{.subject = "cleanliness", .standing = 0.3, .silence = 1, .approval_of_silence = 0.8},
    // Fine service is remarked on, so how often it is praised tells as much as how warmly.
    Blend{.subject = "service", .standing = 0.4, .silence = 1},
    Blend{.subject = "staff", .standing = 0.4, .silence = 1},
    Blend{.subject = "price", .standing = 0.65, .silence = 1},
};

Blend blend_for(std::string_view subject, bool is_reader) {
  using Blends = std::span<const Blend>;
  const Blends blends = is_reader ? Blends(kBlendsOfReader) : Blends(kBlendsOfWordLists);
  const auto special = std::ranges::find(blends, subject, &Blend::subject);
  return special != blends.end() ? *special : Blend();
}

double as_real(std::int64_t count) { return static_cast<double>(count); }
double approval_of(const OpinionCounts& counts) { return Points{counts.approval}.to_double(); }

}  // namespace

Standings::Standings(std::vector<OpinionCounts> given, bool is_of_reader)
    : is_reader(is_of_reader), wholes(std::move(given)) {
  for (OpinionCounts& own : wholes) {
    if (is_reader) own.reviews = own.opinions();
    all += own;
  }
  all.reviews = std::max<std::int64_t>(all.reviews, 1);
  approvals.reserve(wholes.size());
  for (const OpinionCounts& own : wholes) {
    approvals.push_back(
        (approval_of(own) + kPriorReviews * approval_of(all) / as_real(all.reviews)) /
        (as_real(own.reviews) + kPriorReviews));
  }
}

WishScale::WishScale(const Standings& standings, std::span<const OpinionCounts> said,
                     const WishMeaning& wish)
    : standings_(standings), wants_none_(wish.aim == WishMeaning::Aim::kAbsence) {
  const Blend blend = wants_none_ ? Blend() : blend_for(wish.subject, standings.is_reader);
  standing_share_ = blend.standing;
  silence_weight_ = blend.silence;
  approval_of_silence_ = blend.approval_of_silence;
  overall_rate_ =
      as_real(wants_none_ ? std::max<std::int64_t>(wish.reviews_against, 1) : wish.reviews_for) /
      as_real(standings.all.reviews);
  if (wants_none_) return;
  fit_line(said);
  if (wish.reviews_for > 0) fit_rates(said, as_real(wish.reviews_for));
}

WishScale::Judgement WishScale::judgement(std::size_t entity, const OpinionCounts& said) const {
  const double silent =
      silence_weight_ * std::max(0.0, as_real(standings_.wholes[entity].reviews - said.opinions()));
  return {approval_of(said) + silent * approval_of_silence_, as_real(said.opinions()) + silent};
}

/// By weighted least squares.
void WishScale::fit_line(std::span<const OpinionCounts> said) {
  // These keep the slope near a half where the entities are too few to tell.
  constexpr double kPriorCovariance = 0.05;
  constexpr double kPriorVariance = 0.1;
  const auto for_each_point = [&](const auto& visit) {
    for (std::size_t entity = 0; entity < said.size(); ++entity) {
      const auto [approval, opinions] = judgement(entity, said[entity]);
      if (opinions <= 0) continue;
      visit(opinions / (opinions + kPriorOpinions), standings_.approvals[entity],
            approval / opinions);
    }
  };
  double weights = 0;
  for_each_point([&](double weight, double x, double y) {
    weights += weight;
    mean_standing_ += weight * x;
    mean_approval_ += weight * y;
  });
  mean_standing_ /= weights;
  mean_approval_ /= weights;
  double covariance = 0;
  double variance = 0;
  for_each_point([&](double weight, double x, double y) {
    covariance += weight * ((x - mean_standing_) * (y - mean_approval_));
    variance += weight * ((x - mean_standing_) * (x - mean_standing_));
  });
  slope_ = (covariance + kPriorCovariance) / (variance + kPriorVariance);
}

void WishScale::fit_rates(std::span<const OpinionCounts> said, double all_praise) {
  // Given one review that praises it, how likely another of that entity is to.
  double usual_rate = 0;
  for (std::size_t entity = 0; entity < said.size(); ++entity) {
    if (said[entity].praise < 2) continue;
    usual_rate += as_real(said[entity].praise) / all_praise * as_real(said[entity].praise - 1) /
                  as_real(std::max(standings_.wholes[entity].reviews, said[entity].praise) - 1);
  }
  sure_rate_ = kSureRate * std::max(usual_rate, overall_rate_);

  // However good it is otherwise, one that nobody praises for it stays behind most that are.
  constexpr double kShareOfMedian = 0.95;
  std::vector<double> of_praised;
  for (std::size_t entity = 0; entity < said.size(); ++entity) {
    if (said[entity].praise > 0) of_praised.push_back(praise_score(entity, said[entity]));
  }
  const auto middle = of_praised.begin() + (std::ssize(of_praised) - 1) / 2;
  std::ranges::nth_element(of_praised, middle);
  limit_if_unpraised_ = kShareOfMedian * *middle;
}

double WishScale::praise_score(std::size_t entity, const OpinionCounts& said) const {
  const double standing = standings_.approvals[entity];
  const double expected =
      std::clamp(mean_approval_ + slope_ * (standing - mean_standing_), -1.0, 1.0);
  const Judgement judged = judgement(entity, said);
  const double approval =
      (judged.approval + kPriorOpinions * expected) / (judged.opinions + kPriorOpinions);
  const double doubt =
      standings_.is_reader ? kDoubt / std::sqrt(judged.opinions + kPriorOpinions) : 0;
  const double score =
      std::max(0.0, 1 + (1 - standing_share_) * approval + standing_share_ * standing - doubt) / 2;

  const double rate = (as_real(said.praise) + kPriorReviews * overall_rate_) /
                      (as_real(standings_.wholes[entity].reviews) + kPriorReviews);
  const double has_it = sure_rate_ > 0 ? std::min(1.0, rate / sure_rate_) : 0;
  return score * (kScoreWithout + (1 - kScoreWithout) * has_it);
}

double WishScale::absence_score(std::size_t entity, const OpinionCounts& said) const {
  constexpr double kHalvingRate = 3;  // So many times the usual rate of a fault halves the score.
  // It takes many reviews to show that a rare fault is absent.
  const double prior = std::clamp(0.5 / overall_rate_, kPriorReviews, 10 * kPriorReviews);
  const double rate = (as_real(said.complaints) + prior * overall_rate_) /
                      (as_real(standings_.wholes[entity].reviews) + prior);
  return (1 - standing_share_) / (1 + rate / (kHalvingRate * overall_rate_)) +
         standing_share_ * standings_.overall_score(entity);
}

double WishScale::score(std::size_t entity, const OpinionCounts& said) const {
  if (wants_none_) return absence_score(entity, said);
  const double score = praise_score(entity, said);
  if (said.praise > 0 || !limit_if_unpraised_) return score;
  // A little of the score itself keeps an order among those at the limit.
  return std::min(score, *limit_if_unpraised_ * (0.9 + 0.1 * score));
}

}  // namespace plaudit
