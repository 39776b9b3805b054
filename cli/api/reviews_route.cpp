// /api/reviews: the reviews behind a number, a page at a time.
#include <fmt/format.h>

#include "api/json_rows.h"
#include "api/route.h"
#include "api/schema.h"
#include "base/messages.h"
#include "browse/review_list.h"
#include "engine/scan.h"
#include "input/rows.h"
#include "input_flags.h"
#include "jobs/opinion_jobs.h"
#include "match/plurals.h"
#include "opinion/search.h"
#include "opinion/topics.h"
#include "term_flags.h"
#include "text/words.h"

namespace plaudit::cli {
namespace {

constexpr std::int64_t kFarthestOffset = 10'000;

constexpr Flag kOfEntity{.name = "--entity", .value = "ID", .help = "Only this entity's reviews."};
constexpr Flag kOfSearch{.name = "--for",
                         .value = "WISHES",
                         .help = "Only the reviews that speak of one wish of this search."};
constexpr Flag kOfWish{.name = "--wish",
                       .value = "N",
                       .help = "Which of the search's wishes, from 1. The default is the first."};
constexpr Flag kOfTopic{.name = "--topic",
                        .value = "NAME",
                        .help = "Only the reviews that mention this topic, as topics names it."};
constexpr Flag kOfTerm{.name = "--term",
                       .value = "TERM",
                       .help = "Only the reviews that hold this term, as explain names it."};
constexpr Flag kNegated{.name = "--negated",
                        .value = "false|true",
                        .help = "Only the term's plain hits, or only its negated ones."};
constexpr Flag kSide{.name = "--side",
                     .value = "praise|complaint",
                     .help = "Only the reviews whose points are above 0, or below it."};
constexpr Flag kOffset{.name = "--offset", .value = "N", .help = "Skip the first N reviews."};
constexpr Flag kLimit{
    .name = "--limit", .value = "N", .help = "Give at most N reviews. The default is 20."};

/// `changes` can name a thing that `topics` does not count. It then stands for itself.
Subject subject_named(TopicTable table, const std::string& name) {
  std::uint32_t topic = 0;
  while (topic < table.topic_count() && table.name(topic) != name) ++topic;
  if (topic == table.topic_count()) {
    std::vector<std::string> words;
    for (const Word& word : split_words(name)) words.push_back(word.folded);
    if (words.empty()) throw option_error(kOfTopic.option() + " has no words");
    for (const std::string& form : with_plurals(join_words(words))) table.add(form, topic);
  }
  return {.terms = table.rows(), .topic = topic};
}

std::optional<Subject> subject_of(const jobs::Options& call, const Served& served) {
  const TopicOptions options = jobs::topic_options(call);
  Passes passes(served.reviews, {.count = 1}, served.run);
  LocalSurvey survey(passes, served.scorer);
  if (const std::optional<std::string> wishes = call.text(kOfSearch)) {
    return subject_of_wish(survey, served.scorer, *wishes, call.integer(kOfWish).value_or(1) - 1,
                           options.topics_path, served.run);
  }
  const std::optional<std::string> topic = call.text(kOfTopic);
  if (!topic) return std::nullopt;
  return subject_named(table_of_topics(survey, served.scorer, options, served.run), *topic);
}

ReviewQuery query_of(const Question& question) {
  const jobs::Options call(question.values);
  if (call.has(kOfSearch) + call.has(kOfTopic) + call.has(kOfTerm) > 1) {
    throw option_error(fmt::format("give only one of {}, {} and {}", kOfSearch.option(),
                                   kOfTopic.option(), kOfTerm.option()));
  }
  for (const auto& [flag, needed] : {std::pair(&kOfWish, &kOfSearch), {&kNegated, &kOfTerm}}) {
    if (!call.has(*flag) || call.has(*needed)) continue;
    throw option_error(fmt::format("{} needs {}", flag->option(), needed->option()));
  }
  ReviewQuery query{.entity = clean_id(call.text(kOfEntity).value_or("")),
                    .needs_id = call.has(kOfSearch),
                    .subject = subject_of(call, question.served),
                    .side = call.choice<Side>(kSide),
                    .columns = question.snapshot.kept_columns()};
  if (const auto term = call.text(kOfTerm)) query.term = {*term, call.choice<bool>(kNegated)};
  query.offset = call.integer(kOffset).value_or(0);
  query.limit = call.integer(kLimit).value_or(kUsualPage);
  return query;
}

class ReviewsJson {
 public:
  std::string schema() const {
    const RowShape review{
        review_,
        {{"texts", array_schema(kTextSchema)},
         {"kept", R"({"type":"object","additionalProperties":{"type":"string"}})"},
         {"hits", array_schema(object_schema({hit_}))},
         {"mentions", array_schema(object_schema({mention_}))}}};
    return object_schema({list_, {{"reviews", array_schema(object_schema(review))}}});
  }

  std::string of(const ReviewList& list, const std::vector<std::string>& kept_names,
                 const EntityTable* entities) const {
    const std::vector<Column> kept = jobs::followed_by({}, kept_names, kText);
    const auto to_json = [&](const ListedReview& review) {
      std::string cells = kept.empty() ? "{" : "";
      append_json_object(kept, std::vector<Cell>(review.cells.begin(), review.cells.end()), cells);
      return json_object(
          review_, {review.row, jobs::text_or_null(review.id),
                    jobs::text_or_null(entities != nullptr ? entities->name_of(review.id) : ""),
                    jobs::text_or_null(review.day == kNoDay ? "" : iso_date(review.day)),
                    json_array(review.texts, json_string), cells, review.points,
                    marks(hit_, review.hits), marks(mention_, review.mentions)});
    };
    return json_object(list_, {list.total, json_array(list.reviews, to_json)}) + '\n';
  }

 private:
  using enum Column::Type;

  /// A mention has no column for the points.
  static std::string marks(const std::vector<Column>& columns,
                           const std::vector<ListedReview::Mark>& all) {
    return json_array(all, [&](const ListedReview::Mark& mark) {
      return json_object(columns, {mark.column, mark.begin, mark.end, mark.points});
    });
  }

  std::vector<Column> mention_{{"column", kInteger}, {"begin", kInteger}, {"end", kInteger}};
  std::vector<Column> hit_ = jobs::followed_by(mention_, {"points"}, kPoints);
  std::vector<Column> review_{{"row", kInteger},
                              {"id"},
                              {"name"},
                              {"date"},
                              {"texts", kJson},
                              {"kept", kJson},
                              {"points", kPoints},
                              {"hits", kJson},
                              {"mentions", kJson}};
  std::vector<Column> list_{{"total", kInteger}, {"reviews", kJson}};
};

}  // namespace

Route reviews_route() {
  std::vector<Parameter> parameters{{&kOfEntity},
                                    {&kOfSearch},
                                    {.flag = &kOfWish, .least = 1},
                                    {&kOfTopic},
                                    {&kOfTerm},
                                    {&kNegated},
                                    {&kSide},
                                    {.flag = &kOffset, .most = kFarthestOffset},
                                    {.flag = &kLimit, .most = kLargestPage}};
  for (const Parameter& shared : parameters_of(std::vector{term_flags(), selection_flags()})) {
    parameters.push_back(shared);
  }
  const ReviewsJson json;
  return {"reviews", "List the reviews behind a number, newest first, with their words marked",
          std::move(parameters), json.schema(), [json](const Question& question) {
            const Served& served = question.served;
            const ReviewQuery query = query_of(question);
            served.write(json.of(list_reviews(served.reviews, served.scorer, query, served.run),
                                 query.columns, entity_table(served.reviews, served.run).get()));
          }};
}

}  // namespace plaudit::cli
