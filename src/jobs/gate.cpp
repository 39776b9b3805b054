#include "jobs/gate.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "base/messages.h"
#include "input/text_scan.h"
#include "jobs/terms.h"
#include "lexicon/ban_list.h"
#include "lexicon/sourced_entry.h"
#include "screen/contact/contact.h"

namespace plaudit::jobs {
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
        "reject or allow). 'profanity' is a built-in list in sixteen languages.",
    .repeatable = true};
constexpr Flag kDetect{
    .name = "--detect",
    .value = "KINDS",
    .help =
        "Hold and mask contacts: any of email, phone, link and card, separated by commas, or all.",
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

std::vector<std::string> gather_allowed(const Options& call, const RunOptions& run) {
  std::vector<std::string> terms = call.terms(kAllow);
  for (const std::string& path : call.texts(kAllowList)) {
    const std::vector<std::string> listed = read_allowed_terms(path);
    if (listed.empty()) note(run, NoteCode::kDoubtful, fmt::format("{} has no terms", path));
    terms.insert(terms.end(), listed.begin(), listed.end());
  }
  return terms;
}

/// A data frame has lists of names, and the two ends of a hit apart.
Cell names_cell(std::span<const std::string_view> names, Form form, CellStore& store) {
  return form == Form::kFrame ? store.list(names)
                              : store.text(fmt::to_string(fmt::join(names, "; ")));
}

Cell hits_cell(const ScreenedReview& review, Form form, CellStore& store) {
  if (!has_lists(form)) return {};
  std::vector<Cell> cells;
  for (const BannedHit& hit : review.verdict.hits) {
    const std::string_view text = review.text.substr(hit.begin, hit.end - hit.begin);
    if (form == Form::kFrame) {
      cells.insert(cells.end(), {hit.term, text, hit.begin_character, hit.end_character});
    } else {
      cells.insert(cells.end(), {hit.term, text.size() <= kLongestQuotedHit ? text : Cell(),
                                 store.nest({hit.begin_character, hit.end_character})});
    }
  }
  return store.nest(std::move(cells));
}

}  // namespace

FlagGroup gate_flags() {
  return {"Terms", {&kBan, &kBanList, &kDetect, &kAllow, &kAllowList, &kInsideWords, &kDisguised}};
}

bool has_policy(const Options& call) {
  return call.has(kBan) || call.has(kBanList) || call.has(kDetect);
}

Gate make_gate(const Options& call, const RunOptions& run) {
  if (!has_policy(call)) {
    throw option_error(
        "nothing to look for: give --ban, --ban-list or --detect, as in --ban-list profanity");
  }
  Policy policy{.detect = parse_kinds(call.texts(kDetect))};
  bool gives_reasons = !policy.detect.empty();
  for (std::string& term : call.terms(kBan)) policy.rules.push_back({std::move(term)});
  for (const std::string& path : call.texts(kBanList)) {
    BanList list = read_ban_list(path);
    if (list.rules.empty()) note(run, NoteCode::kDoubtful, fmt::format("{} has no terms", path));
    list.rules.insert(list.rules.begin(), policy.rules.begin(), policy.rules.end());
    policy.rules = std::move(list.rules);
    gives_reasons = gives_reasons || list.is_graded;
  }
  Screener screener = Screener::from_policy(policy, {.allowed = gather_allowed(call, run),
                                                     .inside_words = call.has(kInsideWords),
                                                     .disguised = call.has(kDisguised)});
  warn_of_terms(screener.warnings(), run);
  return {std::move(screener), gives_reasons};
}

std::vector<ContactKind> parse_kinds(std::span<const std::string> values) {
  std::vector<ContactKind> kinds;
  for (const std::string& value : values) {
    std::vector<std::string> names = split_terms(ascii_lower_case(value));
    if (names.empty()) names.emplace_back();
    for (const std::string& name : names) {
      const std::size_t known = kinds.size();
      for (std::size_t kind = 0; kind < kContactNames.size(); ++kind) {
        if (name == "all" || name == kContactNames[kind]) {
          kinds.push_back(static_cast<ContactKind>(kind));
        }
      }
      if (kinds.size() > known) continue;
      throw option_error(fmt::format("{} needs {} or all, not \"{}\"", kDetect.option(),
                                     fmt::join(kContactNames, ", "), name));
    }
  }
  return kinds;
}

std::string_view name_of(Decision decision) {
  constexpr std::array kNames = {"pass", "mask", "hold", "reject", "error"};
  return kNames.at(static_cast<std::size_t>(decision));
}

void write_rules(std::span<const Rule> rules, RowTarget& target) {
  Table table(target, {{"term"}, {"category"}, {"action"}});
  for (const auto& [term, category, action] : rules) {
    table.write({term, category, kActionNames.at(static_cast<std::size_t>(action))});
  }
}

std::vector<Column> screened_columns(Form form) {
  using enum Column::Type;
  const auto names = [&](const char* name) {
    return form == Form::kFrame ? list_of(kText, name) : Column{name};
  };
  Column hits{"hits", kList, {{"term"}, {"text"}, list_of(kInteger, "span")}};
  if (form == Form::kFrame) {
    hits.fields = {{"term"}, {"text"}, {"begin", kInteger}, {"end", kInteger}};
  }
  Column reasons = names("reasons");
  reasons.is_optional = reasons.yields = reasons.follows_kept = true;
  return {{"row", kInteger},
          {"id"},
          {"verdict"},
          {"clean_length", kInteger},
          {"length", kInteger},
          names("terms"),
          {"masked"},
          hits,
          reasons};
}

std::vector<Cell> screened_cells(const ScreenedReview& review, Form form, CellStore& store) {
  const Verdict& verdict = review.verdict;
  return {review.row,
          text_or_null(review.id),
          name_of(verdict.ruling.decision),
          verdict.clean_length,
          verdict.length,
          names_cell(verdict.terms, form, store),
          verdict.masked,
          hits_cell(review, form, store),
          names_cell(verdict.ruling.reasons, form, store)};
}

}  // namespace plaudit::jobs
