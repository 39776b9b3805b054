#include "plaudit/screen.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "commands.h"
#include "common_flags.h"
#include "gate.h"
#include "input_flags.h"
#include "jobs/screen_job.h"
#include "output/escape.h"
#include "output/row_writer.h"

namespace plaudit::cli {
namespace {

constexpr Flag kAll{.name = "--all", .help = "Print the reviews that pass, too."};
constexpr Flag kFailOnHit{.name = "--fail-on-hit",
                          .help = "Exit with status 1 if any review does not pass."};

void show_summary(ScreenSummary summary, Console& console) {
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
      text += fmt::format("\n  {:>{}}  {}", reviews, width, printable(term));
    }
  }
  console.note(text);
}

bool may_be_waited_on(const std::string& path) {
  std::error_code unreadable;  // Reading it will say why.
  return path == "-" || std::filesystem::is_other(path, unreadable);
}

int run_screen(Invocation& call) {
  const Gate gate = make_gate(call);
  RowWriter rows(call);
  const Reviews input = open_reviews(call);
  const RunOptions run = run_options(call);
  jobs::ScreenTable table(call, input, run, rows, Gate::form(gate.gives_reasons));
  const bool answers_at_once = std::ranges::any_of(call.input_paths(), may_be_waited_on);

  const bool is_gate = call.has(kFailOnHit);
  int status = kExitSuccess;
  bool has_reader = true;
  const auto write = [&](std::span<const ScreenedReview> reviews) {
    const auto is_held = [](const ScreenedReview& review) { return review.verdict.held(); };
    if (is_gate && std::ranges::any_of(reviews, is_held)) status = kExitHit;
    try {
      for (const ScreenedReview& review : reviews) {
        if (has_reader) write_review(review, rows.shows_json(), table);
      }
      if (has_reader && answers_at_once) rows.flush();
    } catch (const ClosedPipe&) {
      has_reader = false;
    }
    // A gate whose output is no longer read must still not pass what it has not seen.
    if (!has_reader && (!is_gate || status == kExitHit)) throw ClosedPipe();
  };
  try {
    const ScreenSummary summary = screen(
        input, gate.screener, call.has(kAll) ? ScreenRows::kAll : ScreenRows::kHeld, write, run);
    if (!has_reader) return status;
    rows.finish();
    show_summary(summary, call.console());
  } catch (const ClosedPipe&) {
    return status;
  }
  return status;
}

}  // namespace

std::vector<Command> screen_commands() {
  const FlagGroup results{"Results", {&kAll, &kKeepFlag, &kFailOnHit}};
  return {{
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
      .groups = {gate_flags(), results, selection_flags(), input_flags(), row_output_flags(),
                 run_flags()},
      .run = run_screen,
  }};
}

}  // namespace plaudit::cli
