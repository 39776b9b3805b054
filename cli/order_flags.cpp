#include "order_flags.h"

#include "plaudit/error.h"

namespace plaudit::cli {
namespace {

constexpr Flag kBy{
    .name = "--by",
    .value = "total|mean|rate|fair",
    .help =
        "What the score is. total, the default, sums the points, so it favours whatever has "
        "most reviews: use it to see where something is mentioned most. mean is points per "
        "review: use it with --min-reviews, or one glowing review wins. rate is points per "
        "1,000 words: use it when reviews differ much in length. fair is the mean, pulled "
        "towards that of all reviews where there are few: use it to pick the best."};
constexpr Flag kTop{.name = "--top", .value = "K", .help = "List only the best K."};
constexpr Flag kMinReviews{
    .name = "--min-reviews", .value = "N", .help = "Leave out entities with fewer than N reviews."};
constexpr Flag kPrior{
    .name = "--prior",
    .value = "P",
    .help =
        "With --by fair, count P more reviews of average score for each entity. The default "
        "is 10."};
constexpr Flag kCategory{.name = "--category",
                         .value = "NAME",
                         .help = "Rank by the points of one category of the lexicon."};

}  // namespace

FlagGroup order_flags() { return {"Order", {&kBy, &kTop, &kMinReviews, &kPrior, &kCategory}}; }

RankOptions rank_options(const Invocation& call) {
  RankOptions options;
  options.by = call.choice<RankBy>(kBy).value_or(options.by);
  options.top = call.integer(kTop);
  options.min_reviews = call.integer(kMinReviews).value_or(options.min_reviews);
  options.prior = call.points(kPrior).value_or(options.prior);
  options.category = call.text(kCategory).value_or("");
  if (call.has(kPrior) && options.by != RankBy::kFair) throw Error("--prior needs --by fair");
  return options;
}

}  // namespace plaudit::cli
