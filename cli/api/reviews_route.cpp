// /api/reviews: the reviews behind a number, a page at a time.
#include <fmt/format.h>

#include "api/route.h"
#include "base/messages.h"
#include "browse/review_list.h"
#include "engine/scan.h"
#include "input/rows.h"
#include "jobs/reading.h"
#include "jobs/terms.h"
#include "match/language.h"
#include "opinion/problems.h"
#include "opinion/search.h"
#include "opinion/topics.h"
#include "problem/sampled_words.h"
#include "text/words.h"

namespace plaudit::cli {
namespace {

constexpr Flag kOfEntity{.name = "--entity", .value = "ID", .help = "Only this entity's reviews."};
constexpr Flag kOfSearch{.name = "--for",
                         .value = "WISHES",
                         .help = "Only the reviews that speak of one wish of this search."};
constexpr Flag kOfWish{.name = "--wish",
                       .value = "N",
                       .help = "Which of the search's wishes, from 1. The default is the first.",
                       .least = 1};
constexpr Flag kOfTopic{
    .name = "--topic",
    .value = "NAME",
    .help = "Only the reviews that mention this topic or problem, as topics or changes names it."};
constexpr Flag kOfProblem{
    .name = "--problem",
    .value = "NAME",
    .help = "Only the reviews that report this problem, as problems names it."};
constexpr Flag kOfRequest{
    .name = "--request",
    .value = "NAME",
    .help = "Only the reviews that ask for this, as problems names it with --requests."};
enum class SuspectsAsked { kMark, kOnly };
constexpr Flag kSuspects{
    .name = "--suspects",
    .value = "mark|only",
    .help = "Give each review's reasons not to count, or list only those that have some."};
constexpr Flag kOfTerm{.name = "--term",
                       .value = "TERM",
                       .help = "Only the reviews that hold this term, as explain names it."};
constexpr Flag kNegated{.name = "--negated",
                        .value = "false|true",
                        .help = "Only the term's plain hits, or only its negated ones."};
constexpr Flag kSide{
    .name = "--side", .value = "praise|complaint", .help = "Only the reviews that take this side."};
constexpr Flag kCounted{.name = "--counted",
                        .help =
                            "Only the reviews that count in a score: with the reader those that "
                            "take a view, and with an English list those in English."};
constexpr Flag kOffset{
    .name = "--offset", .value = "N", .help = "Skip the first N reviews.", .most = 10'000};

/// `changes` can name a problem, or a thing that `topics` does not count. That stands for itself.
Subject subject_named(TopicTable table, const std::string& name, bool finds_problems) {
  std::uint32_t topic = 0;
  while (topic < table.topic_count() && table.name(topic) != name) ++topic;
  if (topic < table.topic_count()) return {.terms = table.rows(), .topic = topic};
  if (finds_problems && ProblemRules::built_in().number_of(name)) {
    return {.problems = {.topics = {{name, 0}}}};
  }

  std::vector<std::string> words;
  for (const Word& word : split_words(name)) words.push_back(word.folded);
  if (words.empty()) throw option_error(kOfTopic.option() + " has no words");
  for (const std::string& form : Language::english().with_plurals(join_words(words))) {
    table.add(form, topic);
  }
  Subject subject{.terms = table.rows(), .topic = topic};
  if (finds_problems && words.size() > 1) {
    // A discovered problem is named by a phrase from one of its two words to the other.
    const std::string wording = fmt::format("!{}* & {}*", stem_of(words.front(), kInEnglish),
                                            stem_of(words.back(), kInEnglish));
    subject.problems = {.wordings = {{wording, "asked"}}, .topics = {{"asked", topic}}};
  }
  return subject;
}

bool asks_for_problem(const jobs::Options& call) {
  return call.has(kOfProblem) || call.has(kOfRequest);
}

/// It is always the reader that finds problems.
Scorer scorer_for(const Question& question) {
  return asks_for_problem(question.options) ? Scorer::reader() : question.scorer;
}

std::optional<Subject> subject_of(const Question& question) {
  const jobs::Options& call = question.options;
  const TopicOptions options{.entity = call.name(kOfEntity),
                             .topics_path = call.text(jobs::kTopicsFlag).value_or("")};
  Passes passes(question.reviews, {.count = 1}, question.run);
  LocalCorpus corpus(passes, scorer_for(question));
  if (const std::optional<std::string> wishes = call.text(kOfSearch)) {
    return subject_of_wish(corpus, question.scorer, *wishes, call.integer(kOfWish).value_or(1) - 1,
                           options.topics_path, question.run);
  }
  for (const Flag* flag : {&kOfProblem, &kOfRequest}) {
    if (!call.has(*flag)) continue;
    return subject_of_problem(corpus, {.entity = options.entity, .requests = flag == &kOfRequest},
                              call.name(*flag), question.run);
  }
  const std::optional<std::string> topic = call.text(kOfTopic);
  if (!topic) return std::nullopt;
  return subject_named(table_of_topics(corpus, question.scorer, options, question.run), *topic,
                       question.scorer.is_reader());
}

ReviewQuery query_of(const Question& question) {
  const jobs::Options& call = question.options;
  if (call.has(kOfSearch) + call.has(kOfTopic) + call.has(kOfProblem) + call.has(kOfRequest) +
          call.has(kOfTerm) >
      1) {
    throw option_error(fmt::format("give only one of {}, {}, {}, {} and {}", kOfSearch.option(),
                                   kOfTopic.option(), kOfProblem.option(), kOfRequest.option(),
                                   kOfTerm.option()));
  }
  for (const auto& [flag, needed] : {std::pair(&kOfWish, &kOfSearch), {&kNegated, &kOfTerm}}) {
    if (!call.has(*flag) || call.has(*needed)) continue;
    throw option_error(fmt::format("{} needs {}", flag->option(), needed->option()));
  }
  ReviewQuery query{.entity = clean_id(call.text(kOfEntity).value_or("")),
                    .needs_id = call.has(kOfSearch),
                    .subject = subject_of(question),
                    .side = call.choice<Side>(kSide),
                    .only_counted = call.has(kCounted),
                    .columns = question.snapshot.kept_columns()};
  if (const auto term = call.text(kOfTerm)) query.term = {*term, call.choice<bool>(kNegated)};
  // The other side is that of the reviews that deny the problem.
  if (asks_for_problem(call)) query.side = Side::kComplaint;
  if (call.choice<SuspectsAsked>(kSuspects) == SuspectsAsked::kOnly) {
    query.only_rows = question.snapshot.suspects(question.run).first;
  }
  query.offset = call.integer(kOffset).value_or(0);
  query.limit = call.integer(kPageSizeFlag).value_or(kUsualPage);
  return query;
}

Column reviews_shape(const std::vector<std::string>& kept_names) {
  using enum Column::Type;
  const std::vector<Column> mention{{"column", kInteger}, {"begin", kInteger}, {"end", kInteger}};
  const std::vector<Column> review{{"row", kInteger},
                                   {"id"},
                                   {"name"},
                                   {"date"},
                                   display::list_of(kText, "texts"),
                                   {"kept", kObject, jobs::followed_by({}, kept_names, kText)},
                                   {"points", kPoints},
                                   {"approval", kInteger},
                                   {"hits", kList, jobs::followed_by(mention, {"points"}, kPoints)},
                                   {"mentions", kList, mention},
                                   display::list_of(kText, "suspect"),
                                   {"like", kInteger}};
  return {"", kObject, {{"total", kInteger}, {"reviews", kList, review}}};
}

void add_suspect_cells(const Question& question, std::uint64_t row, display::CellStore& store,
                       std::vector<Cell>& cells) {
  SuspectMark mark;
  if (question.options.has(kSuspects)) {
    const auto [rows, marks] = question.snapshot.suspects(question.run);
    const auto found = std::ranges::lower_bound(rows, row);
    if (found != rows.end() && *found == row) mark = marks[found - rows.begin()];
  }
  std::vector<Cell> names;
  for (const SuspectReason reason : mark.reasons()) {
    names.emplace_back(kSuspectReasonNames.at(static_cast<std::size_t>(reason)));
  }
  cells.insert(cells.end(),
               {store.nest(std::move(names)), mark.like != 0 ? Cell(mark.like) : Cell()});
}

void answer_with_reviews(const Question& question) {
  const ReviewQuery query = query_of(question);
  const ReviewList list = list_reviews(question.reviews, scorer_for(question), query, question.run);
  const auto entities = entity_table(question.reviews, question.run);
  display::CellStore store;
  const auto marks = [&](const std::vector<ListedReview::Mark>& all, bool has_points) {
    std::vector<Cell> cells;
    for (const ListedReview::Mark& mark : all) {
      cells.insert(cells.end(), {mark.column, mark.begin, mark.end});
      if (has_points) cells.emplace_back(mark.points);
    }
    return store.nest(std::move(cells));
  };
  std::vector<Cell> cells;
  for (const ListedReview& review : list.reviews) {
    cells.insert(cells.end(), {review.row, display::text_or_null(review.id),
                               display::text_or_null(entities ? entities->name_of(review.id) : ""),
                               review.day == kNoDay ? Cell() : store.text(iso_date(review.day)),
                               store.list(review.texts), store.list(review.cells), review.points,
                               jobs::value_or_null(review.approval), marks(review.hits, true),
                               marks(review.mentions, false)});
    add_suspect_cells(question, review.row, store, cells);
  }
  const Cell answer = store.nest({list.total, store.nest(std::move(cells))});
  question.body.write(display::Json(reviews_shape(query.columns), answer).text() + '\n');
}

}  // namespace

Route reviews_route() {
  const FlagGroup own{
      "",
      {&kOfEntity, &kOfSearch, &kOfWish, &kOfTopic, &kOfProblem, &kOfRequest, &kOfTerm, &kNegated,
       &kSide, &kCounted, &kSuspects, &kOffset, &kPageSizeFlag}};
  return {"reviews",
          "List the reviews behind a number, newest first, with their words marked",
          parameters_of(std::vector{own, jobs::term_flags(), jobs::selection_flags()}),
          reviews_shape({}),
          answer_with_reviews,
          std::nullopt,
          "Use to read whole reviews behind a figure of another tool: give the same entity and "
          "selection, "
          "and its problem, request, topic or wishes. total counts all that match, and reviews is "
          "one page "
          "of them, newest first. Do not count or generalise from that page."};
}

}  // namespace plaudit::cli
