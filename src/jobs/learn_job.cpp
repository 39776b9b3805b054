#include "jobs/learn_job.h"

#include <fmt/format.h>

#include "base/messages.h"
#include "jobs/reading.h"

namespace plaudit::jobs {
namespace {

constexpr Flag kRating{
    .name = "--rating",
    .value = "COLUMN",
    .help =
        "A column of ratings, higher for better. If there are several, each becomes a category.",
    .repeatable = true};
constexpr Flag kRatings{.name = "--ratings",
                        .value = "FILE",
                        .help =
                            "Take --rating and --group from this table, which has a row for "
                            "each entity, instead of from each review."};
constexpr Flag kRatingsId{.name = "--ratings-id",
                          .value = "COLUMN",
                          .help = "The id column of that table. By default, a well-known name."};
constexpr Flag kRatingGroup{.name = "--group",
                            .value = "COLUMN",
                            .help = "Compare ratings only within a group, such as a city."};
constexpr Flag kMaxTerms{
    .name = "--max-terms", .value = "N", .help = "Discover at most N terms. The default is 2000."};

std::string describe(const Agreement& agreement, const LearnOptions& options) {
  std::string text = fmt::format("agreement (Spearman) on {} held-out {}", agreement.compared,
                                 agreement.by_review ? "reviews" : "entities");
  if (agreement.min_reviews > 1) text += fmt::format(" with {}+ reviews", agreement.min_reviews);
  text += fmt::format(": {:.3f}", agreement.overall);
  for (std::size_t at = 0; at < agreement.categories.size(); ++at) {
    text += fmt::format("{} {} {:.3f}", at == 0 ? ";" : ",", options.rating_columns[at],
                        agreement.categories[at]);
  }
  return text;
}

}  // namespace

FlagGroup rating_flags() { return {"Ratings", {&kRating, &kRatings, &kRatingsId, &kRatingGroup}}; }

FlagGroup discovery_flags() { return {"Terms", {&kFromFlag, &kMaxTerms, &kExcludeFlag}}; }

LearnOptions learn_options(const Options& call, std::optional<Lexicon> start,
                           std::vector<std::string> excluded) {
  if (!call.has(kRating)) {
    throw option_error("say which column holds the ratings, with " + kRating.option("COLUMN"));
  }
  if (call.has(kRatingsId) && !call.has(kRatings)) {
    throw option_error(fmt::format("{} needs {}", kRatingsId.option(), kRatings.option()));
  }
  if (call.has(kMaxTerms) && start) {
    throw option_error(
        fmt::format("{} cannot be used with {}", kMaxTerms.option(), kFromFlag.option()));
  }
  LearnOptions options{.rating_columns = call.texts(kRating),
                       .ratings_path = call.text(kRatings).value_or(""),
                       .ratings_input = side_table_options(call, kRatingsId),
                       .group_column = call.text(kRatingGroup).value_or(""),
                       .start = std::move(start),
                       .excluded = std::move(excluded)};
  options.max_terms = call.integer(kMaxTerms, 1).value_or(options.max_terms);
  return options;
}

std::optional<Agreement> run_learn(const LearnOptions& options, const Reviews& reviews,
                                   const RunOptions& run, RowTarget& target) {
  const LearnedLexicon learned = learn_lexicon(reviews, options, run);
  write_entries(learned.entries, target);
  if (learned.agreement) {
    note(run, NoteCode::kSummary, describe(*learned.agreement, options));
  } else {
    note(run, NoteCode::kDoubtful,
         "no agreement was measured: too few of the held-out ratings differ");
  }
  return learned.agreement;
}

void write_entries(const std::vector<Lexicon::Entry>& entries, RowTarget& target) {
  using enum Column::Type;
  Table table(target, {{"term", kText}, {"weight", kPoints}, {"category", kText}});
  for (const auto& [term, weight, category] : entries) table.write({term, weight, category});
  table.flush();
}

}  // namespace plaudit::jobs
