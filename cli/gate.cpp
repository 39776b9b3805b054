#include "gate.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iterator>

#include "lexicon/ban_list.h"
#include "output/escape.h"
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

// One endless word can be a hit of a thousand stems, and would be printed for each.
constexpr std::size_t kLongestQuotedHit = 4096;

std::vector<std::string> gather_allowed(Invocation& call) {
  std::vector<std::string> terms = call.terms(kAllow);
  for (const std::string& path : call.texts(kAllowList)) {
    const std::vector<std::string> listed = read_allowed_terms(path);
    if (listed.empty()) call.console().warn(fmt::format("{} has no terms", path));
    terms.insert(terms.end(), listed.begin(), listed.end());
  }
  return terms;
}

std::string hits_as_json(const ScreenedReview& review) {
  std::string json = "[";
  for (const BannedHit& hit : review.verdict.hits) {
    json += json.size() == 1 ? "{\"term\":" : ",{\"term\":";
    append_json_string(hit.term, json);
    json += ",\"text\":";
    if (hit.end - hit.begin <= kLongestQuotedHit) {
      append_json_string(review.text.substr(hit.begin, hit.end - hit.begin), json);
    } else {
      json += "null";
    }
    fmt::format_to(std::back_inserter(json), ",\"span\":[{},{}]}}", hit.begin_character,
                   hit.end_character);
  }
  return json += ']';
}

}  // namespace

FlagGroup gate_flags() {
  return {"Terms",
          {&kBan, &kBanList, &jobs::kDetectFlag, &kAllow, &kAllowList, &kInsideWords, &kDisguised}};
}

bool has_policy(const Invocation& call) {
  return call.has(kBan) || call.has(kBanList) || call.has(jobs::kDetectFlag);
}

Gate make_gate(Invocation& call) {
  if (!has_policy(call)) {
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

void write_review(const ScreenedReview& review, bool as_json, jobs::ScreenTable& table) {
  table.write(review, fmt::to_string(fmt::join(review.verdict.terms, "; ")),
              as_json ? hits_as_json(review) : "",
              fmt::to_string(fmt::join(review.verdict.ruling.reasons, "; ")));
}

}  // namespace plaudit::cli
