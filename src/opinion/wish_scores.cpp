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

namespace plaudit {
namespace {

constexpr double kPriorOpinions = 10;
constexpr double kPriorReviews = 5;
/// An entity has a thing if it is praised for it at this share of the usual rate.
constexpr double kSureRate = 0.25;
constexpr double kScoreWithout = 0.3;
constexpr double kApprovalOfSilence = 0.6;

struct Blend {
  std::string_view subject;
  double standing = 0.2;  ///< Its share of the score.
  double silence = 0;     ///< What a review with no opinion weighs, against one with.
};

constexpr std::array kBlends = {
    // Guests of good hotels take it for granted, and those of cheap ones are glad to report it.
    Blend{.subject = "cleanliness", .silence = 1},
    Blend{.subject = "location", .standing = 0.1},
    // A price is good by what one gets for it. "Cheap" is a topic of its own.
    Blend{.subject = "price", .standing = 0.6},
};

double as_real(std::int64_t count) { return static_cast<double>(count); }
double approval_of(const OpinionCounts& counts) { return Points{counts.approval}.to_double(); }

/// From -1 to 1.
std::vector<double> standings(std::span<const OpinionCounts> wholes) {
  const OpinionCounts all = sum_of(wholes);
  std::vector<double> each;
  each.reserve(wholes.size());
  for (const OpinionCounts& own : wholes) {
    each.push_back((approval_of(own) + kPriorReviews * approval_of(all) / as_real(all.reviews)) /
                   (as_real(own.reviews) + kPriorReviews));
  }
  return each;
}

struct Judgement {
  double approval;  ///< A sum.
  double opinions;
};

/// The approval that each standing predicts: a weighted line, with a slope near a half where the
/// entities are too few to tell.
std::vector<double> expected_approvals(std::span<const double> standing,
                                       std::span<const Judgement> judged) {
  const auto sum = [&](auto value) {
    double total = 0;
    for (std::size_t at = 0; at < judged.size(); ++at) {
      const auto [approval, opinions] = judged[at];
      if (opinions > 0) {
        total += opinions / (opinions + kPriorOpinions) * value(standing[at], approval / opinions);
      }
    }
    return total;
  };
  const double weight = sum([](double, double) { return 1; });
  const double mean_x = sum([](double x, double) { return x; }) / weight;
  const double mean_y = sum([](double, double y) { return y; }) / weight;
  const double slope =
      (sum([&](double x, double y) { return (x - mean_x) * (y - mean_y); }) + 0.05) /
      (sum([&](double x, double) { return (x - mean_x) * (x - mean_x); }) + 0.1);
  std::vector<double> expected;
  expected.reserve(standing.size());
  for (const double x : standing) {
    expected.push_back(std::clamp(mean_y + slope * (x - mean_x), -1.0, 1.0));
  }
  return expected;
}

void lower_for_lacking(std::span<const OpinionCounts> wholes, std::span<const OpinionCounts> said,
                       std::vector<double>& scores) {
  const double all_praise = as_real(sum_of(said).praise);
  const double overall_rate = all_praise / as_real(sum_of(wholes).reviews);
  // Given one review that praises it, how likely another of that entity is to.
  double usual_rate = 0;
  for (std::size_t at = 0; at < said.size(); ++at) {
    if (said[at].praise < 2) continue;
    usual_rate += as_real(said[at].praise) / all_praise * as_real(said[at].praise - 1) /
                  as_real(wholes[at].reviews - 1);
  }
  std::vector<double> of_praised;
  for (std::size_t at = 0; at < said.size(); ++at) {
    const double rate = (as_real(said[at].praise) + kPriorReviews * overall_rate) /
                        (as_real(wholes[at].reviews) + kPriorReviews);
    const double has_it =
        all_praise > 0 ? std::min(1.0, rate / (kSureRate * std::max(usual_rate, overall_rate))) : 0;
    scores[at] *= kScoreWithout + (1 - kScoreWithout) * has_it;
    if (said[at].praise > 0) of_praised.push_back(scores[at]);
  }
  if (of_praised.empty()) return;
  // However good it is otherwise, one that nobody praises for it stays behind most that are.
  const auto middle = of_praised.begin() + (std::ssize(of_praised) - 1) / 2;
  std::ranges::nth_element(of_praised, middle);
  const double limit = 0.95 * *middle;
  for (std::size_t at = 0; at < said.size(); ++at) {
    if (said[at].praise == 0) scores[at] = std::min(scores[at], limit * (0.9 + 0.1 * scores[at]));
  }
}

}  // namespace

OpinionCounts sum_of(std::span<const OpinionCounts> counts) {
  OpinionCounts sum;
  for (const OpinionCounts& one : counts) sum += one;
  return sum;
}

std::vector<double> wish_scores(std::span<const OpinionCounts> wholes,
                                std::span<const OpinionCounts> said, std::string_view subject) {
  const auto* const special = std::ranges::find(kBlends, subject, &Blend::subject);
  const Blend blend = special != kBlends.end() ? *special : Blend();
  std::vector<Judgement> judged;
  judged.reserve(said.size());
  for (std::size_t at = 0; at < said.size(); ++at) {
    const double silent = blend.silence * as_real(wholes[at].reviews - said[at].opinions());
    judged.push_back({approval_of(said[at]) + silent * kApprovalOfSilence,
                      as_real(said[at].opinions()) + silent});
  }
  const std::vector<double> standing = standings(wholes);
  std::vector<double> scores = expected_approvals(standing, judged);
  for (std::size_t at = 0; at < scores.size(); ++at) {
    const double approval = (judged[at].approval + kPriorOpinions * scores[at]) /
                            (judged[at].opinions + kPriorOpinions);
    scores[at] = (1 + (1 - blend.standing) * approval + blend.standing * standing[at]) / 2;
  }
  lower_for_lacking(wholes, said, scores);
  return scores;
}

std::vector<double> absence_scores(std::span<const OpinionCounts> wholes,
                                   std::span<const OpinionCounts> said) {
  const double overall_rate =
      as_real(std::max<std::int64_t>(sum_of(said).complaints, 1)) / as_real(sum_of(wholes).reviews);
  // It takes many reviews to show that a rare fault is absent.
  const double prior = std::clamp(0.5 / overall_rate, kPriorReviews, 10 * kPriorReviews);
  const double share = Blend().standing;
  std::vector<double> scores = overall_scores(wholes);
  for (std::size_t at = 0; at < scores.size(); ++at) {
    const double rate = (as_real(said[at].complaints) + prior * overall_rate) /
                        (as_real(wholes[at].reviews) + prior);
    scores[at] = (1 - share) / (1 + rate / (3 * overall_rate)) + share * scores[at];
  }
  return scores;
}

std::vector<double> overall_scores(std::span<const OpinionCounts> wholes) {
  std::vector<double> scores = standings(wholes);
  for (double& score : scores) score = (1 + score) / 2;
  return scores;
}

}  // namespace plaudit
