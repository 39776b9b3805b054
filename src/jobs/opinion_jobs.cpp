#include "jobs/opinion_jobs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>

#include "base/messages.h"
#include "input/text_scan.h"

namespace plaudit::jobs {
namespace {

constexpr Flag kTopicsOf{
    .name = "--entity", .value = "ID", .help = "List what sets this entity apart from the others."};
constexpr Flag kTopTopics{
    .name = "--top", .value = "K", .help = "List K topics of each side. The default is 10."};
constexpr Flag kFor{
    .name = "--for", .value = "WISHES", .help = "What you care about, in your own words."};
constexpr Flag kTopFound{.name = "--top", .value = "K", .help = "List only the best K."};
constexpr Flag kLeastFound{
    .name = "--min-reviews", .value = "N", .help = "Leave out entities with fewer than N reviews."};
constexpr Flag kAt{.name = "--at",
                   .value = "DATE",
                   .help = "Where the later reviews start: 2017, 2017-03 or 2017-03-05."};
constexpr Flag kTopChanged{.name = "--top", .value = "K", .help = "List only the first K."};
constexpr Flag kLeastCompared{
    .name = "--min-reviews",
    .value = "N",
    .help = "Leave out entities with fewer than N reviews on either side of the date."};

Cell share_cell(std::optional<double> share) {
  return share ? Points{std::llround(*share * Points::kScale)} : Cell();
}

std::string plain_text(const Quotation& quotation) {
  return quotation.before + quotation.hit + quotation.after;
}

}  // namespace

Scorer with_about(const Options& call, const Scorer& scorer) {
  if (!call.has(kAboutFlag)) return scorer;
  return scorer.about(call.terms(kAboutFlag));
}

FlagGroup topics_flags() { return {"Topics", {&kTopicsOf, &kTopTopics, &kTopicsFlag}}; }

TopicOptions topic_options(const Options& call) {
  TopicOptions options{.entity = call.text(kTopicsOf).value_or(""),
                       .topics_path = call.text(kTopicsFlag).value_or("")};
  if (call.has(kTopicsOf) && trimmed(options.entity).empty()) {
    throw option_error(kTopicsOf.option() + " is empty");
  }
  options.top = call.integer(kTopTopics).value_or(options.top);
  return options;
}

void write_topics(const std::vector<Topic>& topics, RowTarget& target) {
  using enum Column::Type;
  Table table(target, {{"side", kText},
                       {"topic", kText},
                       {"words", kText},
                       {"reviews", kInteger},
                       {"share", kPoints},
                       {"others_share", kPoints},
                       {"row", kInteger},
                       {"quotation", kText}});
  for (const Topic& topic : topics) {
    table.write({topic.side == Side::kPraise ? "praise" : "complaint", topic.name,
                 fmt::to_string(fmt::join(topic.words, "; ")), topic.reviews,
                 share_cell(topic.share), share_cell(topic.others_share), topic.quotation.row,
                 plain_text(topic.quotation)});
  }
}

FlagGroup search_flags() { return {"Search", {&kFor, &kTopFound, &kLeastFound, &kTopicsFlag}}; }

std::string wishes_of(const Options& call) {
  if (std::optional<std::string> wishes = call.text(kFor)) return *wishes;
  throw option_error("say what you are looking for, as in " +
                     kFor.option("quiet room, good breakfast"));
}

SearchOptions search_options(const Options& call, bool quotations) {
  return {call.integer(kTopFound), call.integer(kLeastFound).value_or(0), quotations,
          call.text(kTopicsFlag).value_or("")};
}

void write_search(const SearchResult& result, std::shared_ptr<const EntityTable> entities,
                  Column::Type evidence_type,
                  const std::function<Cell(const FoundEntity&)>& evidence, RowTarget& target) {
  using enum Column::Type;
  std::vector<Column> columns{{"rank", kInteger},
                              {"id", kText},
                              {.name = "score", .type = kPoints, .has_bar = true},
                              {"reviews", kInteger}};
  for (const std::string& wish : result.wishes) {
    columns.push_back({.name = wish, .type = kPoints, .yields = true});
  }
  columns.push_back({"wishes", evidence_type});
  Table table(target, std::move(columns), std::move(entities));
  std::vector<Cell> row;
  for (std::size_t place = 0; const FoundEntity& entity : result.entities) {
    row = {++place, entity.id, entity.score, entity.reviews};
    for (const WishEvidence& wish : entity.wishes) row.push_back(wish.score ? *wish.score : Cell());
    row.push_back(evidence(entity));
    table.write(row);
  }
}

std::vector<Column> evidence_columns() {
  using enum Column::Type;
  return {{"wish", kText},
          {"for", kInteger},
          {"against", kInteger},
          {"row", kInteger},
          {"quotation", kText}};
}

std::vector<Cell> evidence_cells(const std::string& wish, const WishEvidence& evidence,
                                 std::string& text) {
  std::vector<Cell> cells{wish, evidence.reviews_for, evidence.reviews_against};
  if (evidence.quotation) {
    cells.insert(cells.end(), {evidence.quotation->row, text = plain_text(*evidence.quotation)});
  }
  cells.resize(evidence_columns().size());
  return cells;
}

FlagGroup changes_flags() {
  return {"Changes", {&kAt, &kTopChanged, &kLeastCompared, &kTopicsFlag}};
}

std::vector<Change> find_changes(const Options& call, const Scorer& scorer, const Reviews& reviews,
                                 const RunOptions& run) {
  if (!call.has(kAt)) {
    throw option_error("say where the later reviews start, as in " + kAt.option("2017-03"));
  }
  const ChangeOptions options{call.integer(kLeastCompared).value_or(1),
                              call.text(kTopicsFlag).value_or("")};
  const std::optional<std::int64_t> top = call.integer(kTopChanged);
  std::vector<Change> found = changes(reviews, scorer, call.text(kAt).value_or(""), options, run);
  if (top) found.resize(std::min<std::size_t>(found.size(), *top));
  return found;
}

void write_changes(const std::vector<Change>& found, std::shared_ptr<const EntityTable> entities,
                   RowTarget& target) {
  using enum Column::Type;
  Table table(target,
              {{"id", kText},
               {"verdict", kText},
               {"change", kPoints},
               {"low", kPoints},
               {"high", kPoints},
               {"before", kPoints},
               {"after", kPoints},
               {"reviews_before", kInteger},
               {"reviews_after", kInteger},
               {"topics", kText}},
              std::move(entities));
  constexpr std::array kVerdicts = {"worse", "better", "unclear"};
  for (const Change& change : found) {
    const std::optional<Interval>& interval = change.interval;
    table.write({change.id, kVerdicts.at(static_cast<std::size_t>(change.verdict)),
                 Points{change.after.millionths - change.before.millionths},
                 interval ? interval->low : Cell(), interval ? interval->high : Cell(),
                 change.before, change.after, change.reviews_before, change.reviews_after,
                 fmt::to_string(fmt::join(change.topics, "; "))});
  }
}

}  // namespace plaudit::jobs
