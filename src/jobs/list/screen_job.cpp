#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/messages.h"
#include "display/escape.h"
#include "jobs/job.h"
#include "jobs/reading.h"

namespace plaudit::jobs::screen_job {
namespace {

constexpr Flag kAll{.name = "--all", .help = "Print the reviews that pass, too."};
constexpr Flag kFailOnHit{.name = "--fail-on-hit",
                          .help = "Exit with status 1 if any review does not pass.",
                          .is_for_command_only = true};

std::string in_words(ScreenSummary summary) {
  const auto count = [&](Decision decision) { return summary.decisions[decision]; };
  const auto share = [&](std::uint64_t reviews) {
    return reviews == 0 ? "" : fmt::format(" ({:.3g}%)", 100.0 * reviews / summary.reviews);
  };
  std::string text =
      fmt::format("held {} of {} review{}{}", count(Decision::kHold), summary.reviews,
                  summary.reviews == 1 ? "" : "s", share(count(Decision::kHold)));
  for (const auto& [decision, verb] : {std::pair(Decision::kReject, "rejected"),
                                       {Decision::kMask, "masked"},
                                       {Decision::kError, "could not read"}}) {
    if (const std::uint64_t reviews = count(decision)) {
      text += fmt::format(", {} {}{}", verb, reviews, share(reviews));
    }
  }
  if (!summary.terms.empty()) {
    text += "; reviews by term:";
    const std::size_t width = fmt::formatted_size("{}", summary.terms.front().reviews);
    for (const auto& [term, reviews] : summary.terms) {
      text += fmt::format("\n  {:>{}}  {}", reviews, width, display::printable(term));
    }
  }
  return text;
}

bool may_be_waited_on(const std::string& path) {
  std::error_code unreadable;  // Reading it will say why.
  return path == "-" || std::filesystem::is_other(path, unreadable);
}

void run(Call& call) {
  const Gate gate = call.given.gate ? *call.given.gate : make_gate(call.options, call.run);
  std::vector<Column> columns = screened_columns(call.form());
  const Column reasons = columns.back();
  columns.pop_back();
  columns = followed_by(columns, call.options.texts(kKeepFlag), Column::Type::kText);
  if (gate.gives_reasons) columns.push_back(reasons);
  Table table = call.table(columns);

  const bool answers_at_once = std::ranges::any_of(call.paths, may_be_waited_on);
  CellStore store;
  const auto write = [&](std::span<const ScreenedReview> reviews) {
    for (const ScreenedReview& review : reviews) {
      store.clear();
      std::vector<Cell> row = screened_cells(review, call.form(), store);
      row.insert(row.end() - 1, review.kept.begin(), review.kept.end());
      table.write(std::span(row).first(columns.size()));
    }
    if (answers_at_once) call.flush();
  };

  const bool is_check = call.options.has(kFailOnHit);
  bool has_reader = true;
  const auto take = [&](std::span<const ScreenedReview> reviews) {
    const auto is_held = [](const ScreenedReview& review) { return review.verdict.held(); };
    if (is_check && std::ranges::any_of(reviews, is_held)) call.fails_check = true;
    try {
      if (has_reader) write(reviews);
    } catch (const display::ClosedPipe&) {
      has_reader = false;
    }
    // A gate whose output is no longer read must still not pass what it has not seen.
    if (!has_reader && (!is_check || call.fails_check)) throw display::ClosedPipe();
  };
  const ScreenRows wanted = call.options.has(kAll) ? ScreenRows::kAll : ScreenRows::kHeld;
  const ScreenSummary summary = screen(call.reviews, gate.screener, wanted, take, call.run);
  if (!has_reader) throw display::ClosedPipe();
  call.conclude(in_words(summary));
}

}  // namespace

Job describe() {
  return {
      .name = "screen",
      .usage = "[FILE... | INDEX] --ban WORDS | --ban-list FILE | --detect KINDS",
      .summary = "Hold back the reviews that have a banned word or a contact",
      .description =
          "Prints row, id, verdict, clean_length, length, terms and masked for each review that "
          "does not pass, in input order. verdict is mask, hold or reject, or error if the review "
          "could not be read. clean_length is the longest stretch that holds no whole hit, and "
          "masked has a * for each character of a hit. JSON adds each hit's term, text and span. "
          "With --detect, or a list that has categories or actions, reasons comes last.\n"
          "Without --text, a review's title, pros, cons, replies and the like are screened too, "
          "and "
          "follow its text in masked. Reviews need no id, and plain text is read as one review a "
          "line. On a pipe, with --all, "
          "each line is answered as it arrives.",
      .examples =
          {"plaudit screen reviews.csv --ban 'scam \"rip off\"'",
           "plaudit screen reviews.csv --ban-list profanity --detect all --allow example.com",
           "plaudit screen new.jsonl --ban-list banned.txt --disguised --fail-on-hit"},
      .place = 60,
      .own_groups = {gate_flags(), {"Results", {&kAll, &kKeepFlag, &kFailOnHit}}},
      .columns = screened_columns(Form::kJson),
      .is_served = false,
      .sharing = Sharing::kRows,
      .run = run};
}

}  // namespace plaudit::jobs::screen_job
