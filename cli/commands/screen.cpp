#include "plaudit/screen.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <iterator>

#include "commands.h"
#include "common_flags.h"
#include "input_flags.h"
#include "jobs/screen_job.h"
#include "lexicon/ban_list.h"
#include "output/escape.h"
#include "output/row_writer.h"
#include "plaudit/error.h"
#include "term_flags.h"

namespace plaudit::cli {
namespace {

constexpr Flag kBan{.name = "--ban",
                    .value = "WORDS",
                    .help =
                        "Terms that hold a review back. Spaces or commas separate them, a phrase "
                        "goes in double quotes, and a final * stands for any ending.",
                    .repeatable = true};
constexpr Flag kBanList{
    .name = "--ban-list",
    .value = "FILE",
    .help =
        "A file of banned terms, one a line, or a table of term, category and action (mask, hold, "
        "reject or allow). 'profanity' is a built-in English list.",
    .repeatable = true};
constexpr Flag kAllow{.name = "--allow",
                      .value = "WORDS",
                      .help =
                          "A hit inside one of these terms does not count. A domain, an address or "
                          "a number excuses that contact.",
                      .repeatable = true};
constexpr Flag kAllowList{.name = "--allow-list",
                          .value = "FILE",
                          .help = "A file of allowed terms, one a line.",
                          .repeatable = true};
constexpr Flag kInsideWords{
    .name = "--inside-words",
    .help = "Match substrings, not whole words. Expect many false alarms, as for crap in scrap."};
constexpr Flag kDisguised{
    .name = "--disguised",
    .help =
        "Also catch digits, symbols, look-alike and accented letters, "
        "invisible characters, stretched or spaced-out letters, and spelled-out contacts."};
constexpr Flag kAll{.name = "--all", .help = "Print the reviews that pass, too."};
constexpr Flag kFailOnHit{.name = "--fail-on-hit",
                          .help = "Exit with status 1 if any review does not pass."};

// One endless word can be a hit of a thousand stems, and would be printed for each.
constexpr std::size_t kLongestQuotedHit = 4096;

struct Gate {
  Screener screener;
  bool gives_reasons;
};

std::vector<std::string> gather_allowed(Invocation& call) {
  std::vector<std::string> terms = call.terms(kAllow);
  for (const std::string& path : call.texts(kAllowList)) {
    const std::vector<std::string> listed = read_allowed_terms(path);
    if (listed.empty()) call.console().warn(fmt::format("{} has no terms", path));
    terms.insert(terms.end(), listed.begin(), listed.end());
  }
  return terms;
}

Gate make_gate(Invocation& call) {
  if (!call.has(kBan) && !call.has(kBanList) && !call.has(jobs::kDetectFlag)) {
    throw Error(
        "nothing to look for: give --ban, --ban-list or --detect, as in --ban-list profanity");
  }
  Policy policy{.detect = jobs::parse_kinds(call.texts(jobs::kDetectFlag))};
  bool gives_reasons = !policy.detect.empty();
  for (std::string& term : call.terms(kBan)) policy.rules.push_back({std::move(term)});
  for (const std::string& path : call.texts(kBanList)) {
    const BanList list = read_ban_list(path);
    if (list.rules.empty()) call.console().warn(fmt::format("{} has no terms", path));
    policy.rules.insert(policy.rules.end(), list.rules.begin(), list.rules.end());
    gives_reasons = gives_reasons || list.is_graded;
  }
  Screener screener = Screener::from_policy(policy, {.allowed = gather_allowed(call),
                                                     .inside_words = call.has(kInsideWords),
                                                     .disguised = call.has(kDisguised)});
  show_warnings(screener.warnings(), call.console());
  return {std::move(screener), gives_reasons};
}

std::string hits_as_json(const jobs::JudgedReview& judged) {
  std::string json = "[";
  for (const BannedHit& hit : judged.hits) {
    json += json.size() == 1 ? "{\"term\":" : ",{\"term\":";
    append_json_string(hit.term, json);
    json += ",\"text\":";
    if (hit.end - hit.begin <= kLongestQuotedHit) {
      append_json_string(judged.review.text.substr(hit.begin, hit.end - hit.begin), json);
    } else {
      json += "null";
    }
    fmt::format_to(std::back_inserter(json), ",\"span\":[{},{}]}}", hit.begin_character,
                   hit.end_character);
  }
  return json += ']';
}

void write_review(const jobs::JudgedReview& judged, bool as_json, jobs::ScreenTable& table) {
  table.write(judged, fmt::to_string(fmt::join(judged.terms, "; ")),
              as_json ? hits_as_json(judged) : "",
              fmt::to_string(fmt::join(judged.ruling.reasons, "; ")));
}

/// How many reviews got each Decision.
using Decisions = std::array<std::uint64_t, 5>;

void show_summary(const ScreenSummary& summary, const Decisions& decisions, Console& console) {
  const auto count = [&](Decision decision) {
    return decisions.at(static_cast<std::size_t>(decision));
  };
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
  jobs::ScreenTable table(call, input, run, rows,
                          {Column::Type::kText, Column::Type::kJson, gate.gives_reasons});
  const bool answers_at_once = std::ranges::any_of(call.input_paths(), may_be_waited_on);

  const bool is_gate = call.has(kFailOnHit);
  int status = kExitSuccess;
  bool has_reader = true;
  Decisions decisions{};
  const auto write = [&](std::span<const ScreenedReview> reviews) {
    const auto is_held = [](const ScreenedReview& review) { return review.verdict.held(); };
    if (is_gate && std::ranges::any_of(reviews, is_held)) status = kExitHit;
    try {
      for (const ScreenedReview& review : reviews) {
        const jobs::JudgedReview judged(review, gate.screener);
        ++decisions.at(static_cast<std::size_t>(judged.ruling.decision));
        if (has_reader) write_review(judged, rows.shows_json(), table);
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
    show_summary(summary, decisions, call.console());
  } catch (const ClosedPipe&) {
    return status;
  }
  return status;
}

}  // namespace

std::vector<Command> screen_commands() {
  const FlagGroup terms{
      "Terms",
      {&kBan, &kBanList, &jobs::kDetectFlag, &kAllow, &kAllowList, &kInsideWords, &kDisguised}};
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
          "Reviews need no id, and plain text is read as one review a line. On a pipe, with --all, "
          "each line is answered as it arrives.",
      .examples =
          {"plaudit screen reviews.csv --ban 'scam \"rip off\"'",
           "plaudit screen reviews.csv --ban-list profanity --detect all --allow example.com",
           "plaudit screen new.jsonl --ban-list banned.txt --disguised --fail-on-hit"},
      .groups = {terms, results, selection_flags(), input_flags(), row_output_flags(), run_flags()},
      .run = run_screen,
  }};
}

}  // namespace plaudit::cli
