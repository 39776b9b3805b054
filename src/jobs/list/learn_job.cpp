#include <fmt/format.h>

#include <cmath>

#include "base/messages.h"
#include "jobs/job.h"
#include "jobs/reading.h"
#include "jobs/terms.h"
#include "plaudit/learn.h"

namespace plaudit::jobs::learn_job {
namespace {

constexpr Flag kRating{.name = "--rating",
                       .value = "COLUMN",
                       .help =
                           "A column of ratings, higher for better. If there are several, each "
                           "becomes a category. By default, a well-known name.",
                       .repeatable = true};
constexpr Flag kRatings{.name = "--ratings",
                        .value = "FILE",
                        .help =
                            "Take --rating and --group from this table, which has a row for "
                            "each entity, instead of from each review."};
constexpr Flag kRatingsId{.name = "--ratings-id",
                          .value = "COLUMN",
                          .help = "The id column of that table. By default, a well-known name."};
constexpr Flag kGroup{.name = "--group",
                      .value = "COLUMN",
                      .help = "Compare ratings only within a group, such as a city."};
constexpr Flag kFrom{.name = "--from",
                     .value = "FILE",
                     .help =
                         "Weigh the terms of this lexicon, keeping their signs and categories, "
                         "instead of discovering terms.",
                     .keyword = "start"};
constexpr Flag kMaxTerms{.name = "--max-terms",
                         .value = "N",
                         .help = "Discover at most N terms. The default is 2000.",
                         .least = 1};
constexpr Flag kExclude{.name = "--exclude",
                        .value = "FILE",
                        .help = "Leave out every term that holds a word or phrase of this list."};

LearnOptions learn_options(const Call& call) {
  const Options& flags = call.options;
  if (flags.has(kRatingsId) && !flags.has(kRatings)) {
    throw option_error(fmt::format("{} needs {}", kRatingsId.option(), kRatings.option()));
  }
  LearnOptions options{.rating_columns = flags.texts(kRating),
                       .ratings_path = flags.text(kRatings).value_or(""),
                       .ratings_input = side_table_options(flags, kRatingsId),
                       .group_column = flags.text(kGroup).value_or(""),
                       .start = call.given.start,
                       .excluded = call.given.excluded};
  if (options.rating_columns.empty()) options.rating_columns = {""};
  options.ratings_input.open_table = call.given.open_table;
  options.max_terms = flags.integer(kMaxTerms).value_or(options.max_terms);
  if (const auto path = flags.text(kExclude)) options.excluded = read_terms(*path);
  if (const auto path = flags.text(kFrom)) {
    warn_of_terms(options.start.emplace().add_file(*path).warnings(), call.run);
  }
  if (flags.has(kMaxTerms) && options.start) {
    throw option_error(
        fmt::format("{} cannot be used with {}", kMaxTerms.option(), kFrom.option()));
  }
  return options;
}

std::string in_words(const Agreement& agreement, const LearnOptions& options) {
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

void run(Call& call) {
  const LearnOptions options = learn_options(call);
  const LearnedLexicon learned = learn_lexicon(call.reviews, options, call.run);
  write_entries(learned.entries, *call.rows);
  if (!learned.agreement) {
    return note(call.run, NoteCode::kDoubtful,
                "no agreement was measured: too few of the held-out ratings differ");
  }
  call.tell({Points{std::llround(learned.agreement->overall * Points::kScale)}});
  call.conclude(in_words(*learned.agreement, options));
}

}  // namespace

Job describe() {
  return {
      .name = "lexicon learn",
      .usage = "[FILE... | INDEX] [--rating COLUMN]",
      .summary = "Fit a lexicon to star ratings",
      .description =
          "Finds the words and phrases that go with high or low ratings, and prints term, weight "
          "and category, ready for --lexicon. Standard error shows how well such a lexicon ranks "
          "entities that it was not learned from.",
      .examples = {"plaudit lexicon learn reviews.csv --rating stars -o words.csv",
                   "plaudit lexicon learn reviews.csv --ratings hotels.csv --rating room "
                   "--rating service --group city"},
      .section = Section::kPoints,
      .own_groups = {{"Ratings", {&kRating, &kRatings, &kRatingsId, &kGroup}},
                     {"Terms", {&kFrom, &kMaxTerms, &kExclude}}},
      .main_flag = &kRating,
      .columns = entry_columns(),
      .facts = {{"agreement", Column::Type::kPoints}},
      .is_served = false,
      .run = run};
}

}  // namespace plaudit::jobs::learn_job
