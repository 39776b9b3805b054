#include "plaudit/explain.h"

#include <fmt/format.h>

#include <limits>
#include <optional>

#include "commands.h"
#include "common_flags.h"
#include "input_flags.h"
#include "jobs/review_jobs.h"
#include "output/escape.h"
#include "output/explanation_text.h"
#include "output/row_writer.h"
#include "plaudit/error.h"
#include "term_flags.h"

namespace plaudit::cli {
namespace {

constexpr std::int64_t kMostQuotations = 100;
constexpr std::int64_t kTopInTable = 10;

constexpr Flag kEntity{.name = "--entity", .value = "ID", .help = "The entity to explain."};
constexpr Flag kCategory{.name = "--category",
                         .value = "NAME",
                         .help = "Explain the points of one category of the lexicon."};
constexpr Flag kTop{
    .name = "--top",
    .value = "K",
    .help =
        "List the K strongest terms of each sign, and sum the rest in one row. The default is 10 "
        "in a table and all in other formats."};
constexpr Flag kQuotations{
    .name = "--quotations",
    .value = "N",
    .help = "Quote up to N reviews for each term, from 0 to 100. The default is 2."};

/// Replaces all but the `top` strongest terms of each sign by their sum, which comes last.
void sum_weak_terms(std::vector<TermEvidence>& terms, std::int64_t top) {
  std::vector<TermEvidence> kept;
  TermEvidence rest;
  std::int64_t raising = 0;
  std::int64_t lowering = 0;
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

/// One row for each term, so that the points add up. Quotations nest in JSON, and are further
/// columns elsewhere.
std::vector<Column> explain_columns(bool as_json, std::size_t quotations) {
  using enum Column::Type;
  std::vector<Column> columns = jobs::term_columns(as_json ? kJson : kText);
  if (as_json) columns.push_back({"quotations", kJson});
  for (std::size_t number = 1; !as_json && number <= quotations; ++number) {
    columns.push_back({fmt::format("row_{}", number), kInteger});
    columns.push_back({fmt::format("quotation_{}", number), kText});
  }
  return columns;
}

std::string to_json(const std::vector<Quotation>& quotations) {
  std::string json;
  for (const auto& [row, column, begin, end, before, hit, after] : quotations) {
    json += fmt::format(R"({}{{"row":{},"column":{},"begin":{},"end":{},"before":)",
                        json.empty() ? "" : ",", row, column, begin, end);
    append_json_string(before, json);
    append_json_string(hit, json += R"(,"hit":)");
    append_json_string(after, json += R"(,"after":)");
    json += '}';
  }
  return fmt::format("[{}]", json);
}

void write_term(const TermEvidence& term, std::size_t quotations, RowWriter& rows) {
  std::vector<Cell> row = jobs::term_cells(term, term.negated ? "true" : "false");
  std::vector<std::string> texts(quotations + 1);
  if (rows.shows_json()) row.emplace_back(texts.back() = to_json(term.quotations));
  for (std::size_t at = 0; !rows.shows_json() && at < quotations; ++at) {
    if (at < term.quotations.size()) {
      const Quotation& quotation = term.quotations[at];
      texts[at] = fmt::format("{1}{0}{2}{0}{3}", kHitMark, quotation.before, quotation.hit,
                              quotation.after);
      row.insert(row.end(), {quotation.row, texts[at]});
    } else {
      row.resize(row.size() + 2);
    }
  }
  rows.write(row);
}

int run_explain(Invocation& call) {
  if (!call.has(kEntity)) throw Error("say which entity to explain, with --entity ID");
  ExplainOptions options{.category = call.text(kCategory).value_or("")};
  options.quotations = call.integer(kQuotations, 0, kMostQuotations).value_or(options.quotations);
  const std::optional<std::int64_t> top = call.integer(kTop);
  const Scorer scorer = make_scorer(call);
  const auto explain_entity = [&](std::int64_t default_top) {
    Explanation explanation = explain(open_reviews(call), scorer, call.text(kEntity).value_or(""),
                                      options, run_options(call));
    sum_weak_terms(explanation.terms, top.value_or(default_top));
    return explanation;
  };

  const Format format = output_format(call);
  if (format == Format::kTable) {
    Output output(call);
    write_explanation(explain_entity(kTopInTable), options.category, output);
    output.commit();
    return kExitSuccess;
  }
  const bool as_json = format == Format::kJson || format == Format::kJsonLines;
  RowWriter rows(call, explain_columns(as_json, options.quotations));
  const Explanation explanation = explain_entity(std::numeric_limits<std::int64_t>::max());
  for (const TermEvidence& term : explanation.terms) write_term(term, options.quotations, rows);
  rows.finish();
  return kExitSuccess;
}

}  // namespace

std::vector<Command> explain_commands() {
  return {{
      .name = "explain",
      .usage = "[FILE... | INDEX] TERMS --entity ID",
      .summary = "Show the terms and quotations behind one entity's points",
      .description =
          "Prints each term's count and points, strongest first, with sentences that hold it. The "
          "points add up exactly to the entity's total. Negated hits have a row of their own.",
      .examples = {"plaudit explain reviews.csv --lexicon hotels --entity 'Station Inn'",
                   "plaudit explain reviews.csv --words 'nois*' --entity 42 --quotations 20"},
      .groups = {{"What to explain", {&kEntity, &kCategory, &kTop, &kQuotations}},
                 term_and_about_flags(),
                 selection_flags(),
                 input_flags(),
                 row_output_flags(),
                 run_flags()},
      .run = run_explain,
  }};
}

}  // namespace plaudit::cli
