#include <fmt/format.h>

#include "base/messages.h"
#include "display/explanation_text.h"
#include "display/opinions_text.h"
#include "jobs/job.h"
#include "jobs/terms.h"

namespace plaudit::jobs::explain_job {
namespace {

using enum Column::Type;

constexpr std::int64_t kTopForPeople = 10;

constexpr Flag kEntity{
    .name = "--entity", .value = "ID", .help = "The entity to explain.", .is_required = true};
constexpr Flag kCategory{.name = "--category",
                         .value = "NAME",
                         .help = "Explain the points of one category of the lexicon."};
constexpr Flag kTop{
    .name = "--top",
    .value = "K",
    .help =
        "List the K strongest sentences of each side; the default is 10. With terms, list the K "
        "strongest of each sign and sum the rest in one row; the default is 10 in a table and all "
        "in other formats."};
constexpr Flag kQuotations{
    .name = "--quotations",
    .value = "N",
    .help = "Quote up to N reviews for each term, from 0 to 100. The default is 2.",
    .most = 100};

/// Replaces all but the `top` strongest terms of each sign by their sum, which comes last.
void sum_weak_terms(std::vector<TermEvidence>& terms, std::size_t top) {
  std::vector<TermEvidence> kept;
  TermEvidence rest;
  std::size_t raising = 0;
  std::size_t lowering = 0;
  for (TermEvidence& term : terms) {
    if (++(term.points < Points{} ? lowering : raising) <= top) {
      kept.push_back(std::move(term));
    } else {
      rest.count += term.count;
      rest.points.millionths += term.points.millionths;
    }
  }
  if (const std::size_t summed = terms.size() - kept.size(); summed > 0) {
    rest.term = fmt::format("({} other term{})", summed, summed == 1 ? "" : "s");
    kept.push_back(std::move(rest));
  }
  terms = std::move(kept);
}

/// One row for each term, so that the points add up. Where there can be no list of quotations,
/// each of them has two columns.
void write_rows(const Explanation& explanation, std::size_t most_quotations, const Call& call) {
  const std::size_t flat_quotations = has_lists(call.form()) ? 0 : most_quotations;
  std::vector<Column> columns = call.job.other_columns;
  for (std::size_t number = 1; number <= flat_quotations; ++number) {
    columns.push_back({fmt::format("row_{}", number), kInteger});
    columns.push_back({fmt::format("quotation_{}", number), kText});
  }
  Table table = call.table(columns);
  for (const TermEvidence& term : explanation.terms) {
    CellStore store;
    std::vector<Cell> listed;
    std::vector<Cell> flat;
    for (const auto& [row, column, begin, end, before, hit, after] : term.quotations) {
      listed.insert(listed.end(), {row, column, begin, end, before, hit, after});
      flat.insert(
          flat.end(),
          {row, store.text(fmt::format("{1}{0}{2}{0}{3}", display::kHitMark, before, hit, after))});
    }
    flat.insert(flat.begin(),
                {term.term, term.negated, term.count, term.points, store.nest(std::move(listed))});
    flat.resize(columns.size());
    table.write(flat);
  }
}

void write_sentences(const Explanation& explanation, const Call& call) {
  Table table = call.table();
  for (const auto& [raises, approval, quotation] : explanation.sentences) {
    table.write({raises ? "raised" : "lowered", quotation.row, std::int64_t{approval},
                 display::plain_text(quotation)});
  }
}

void run(Call& call) {
  const std::optional<std::string> entity = call.options.text(kEntity);
  if (!entity) throw option_error("say which entity to explain, with " + kEntity.option("ID"));
  ExplainOptions options{.category = call.options.text(kCategory).value_or("")};
  options.quotations = call.options.integer(kQuotations).value_or(options.quotations);
  const std::optional<std::int64_t> top = call.options.integer(kTop);
  const bool is_for_people = call.form() == Form::kForPeople;
  options.sentences = top.value_or(options.sentences);
  if (top || is_for_people) options.quoted_terms = top.value_or(kTopForPeople);
  const Scorer scorer = call.scorer();
  Explanation explanation = explain(call.reviews, scorer, *entity, options, call.run);
  if (scorer.is_reader()) {
    return is_for_people ? display::write_sentences(explanation, call.output)
                         : write_sentences(explanation, call);
  }
  if (top || is_for_people) sum_weak_terms(explanation.terms, options.quoted_terms);
  if (is_for_people) return display::write_explanation(explanation, options.category, call.output);
  write_rows(explanation, options.quotations, call);
}

}  // namespace

Job describe() {
  return {
      .name = "explain",
      .usage = "[FILE... | INDEX] [TERMS] --entity ID",
      .summary = "Show the sentences or terms behind one entity's score",
      .description =
          "Prints the sentences that raised and lowered the score most: effect, row, the review's "
          "approval and quotation.\n"
          "With terms, prints each term's count and points, strongest first, with sentences that "
          "hold it. The points add up exactly to the entity's total. Negated hits have a row of "
          "their own.",
      .examples = {"plaudit explain reviews.csv --entity 'Station Inn'",
                   "plaudit explain reviews.csv --words 'nois*' --entity 42 --quotations 20"},
      .section = Section::kPoints,
      .place = 10,
      .own_groups = {{"What to explain", {&kEntity, &kCategory, &kTop, &kQuotations}},
                     term_and_about_flags()},
      .main_flag = &kEntity,
      .columns = {{"effect"}, {"row", kInteger}, {"approval", kInteger}, {"quotation"}},
      .other_columns = {{"term"},
                        {"negated", kBool},
                        {"count", kInteger},
                        {"points", kPoints},
                        {"quotations",
                         kList,
                         {{"row", kInteger},
                          {"column", kInteger},
                          {"begin", kInteger},
                          {"end", kInteger},
                          {"before"},
                          {"hit"},
                          {"after"}}}},
      .for_assistants =
          "Use for 'why does this one have its score?'. It gives the sentences that raised "
          "and lowered one entity's score most. They are the extremes; for how common "
          "something is, use topics or problems.",
      .run = run};
}

}  // namespace plaudit::jobs::explain_job
