#include "jobs/screen_job.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/messages.h"
#include "engine/scan.h"
#include "input/text_scan.h"
#include "jobs/reading.h"
#include "lexicon/sourced_entry.h"
#include "screen/contact/contact.h"

namespace plaudit::jobs {
namespace {

std::vector<Column> screen_columns(const Options& call, ScreenTable::Form form) {
  using enum Column::Type;
  std::vector<Column> columns = followed_by({{"row", kInteger},
                                             {"id", kText},
                                             {"verdict", kText},
                                             {"clean_length", kInteger},
                                             {"length", kInteger},
                                             {"terms", form.names},
                                             {"masked", kText},
                                             {"hits", form.hits}},
                                            call.texts(kKeepFlag), kText);
  if (form.has_reasons) columns.push_back({.name = "reasons", .type = form.names, .yields = true});
  return columns;
}

}  // namespace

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
      throw option_error(fmt::format("{} needs {} or all, not \"{}\"", kDetectFlag.option(),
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

ScreenTable::ScreenTable(const Options& call, const Reviews& reviews, const RunOptions& run,
                         RowTarget& target, Form form)
    : has_reasons_(form.has_reasons),
      table_(target, screen_columns(call, form), entity_table(reviews, run)) {}

void ScreenTable::write(const ScreenedReview& review, Cell terms, Cell hits, Cell reasons) {
  const Verdict& verdict = review.verdict;
  row_ = {review.row,
          text_or_null(review.id),
          name_of(verdict.ruling.decision),
          verdict.clean_length,
          verdict.length,
          terms,
          verdict.masked,
          hits};
  row_.insert(row_.end(), review.kept.begin(), review.kept.end());
  if (has_reasons_) row_.push_back(reasons);
  table_.write(row_);
}

}  // namespace plaudit::jobs
