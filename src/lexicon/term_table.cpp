#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <optional>

#include "base/split.h"
#include "input/csv/csv_record.h"
#include "input/csv/small_table.h"
#include "input/text_scan.h"
#include "lexicon/layouts.h"
#include "plaudit/error.h"
#include "text/characters.h"

namespace plaudit {
namespace {

constexpr std::string_view kSeparators = "\t,;|";
constexpr std::size_t kSampleBytes = 1 << 16;
constexpr std::size_t kMostTitleRows = 20;
constexpr std::size_t kNoColumn = ~std::size_t{0};

constexpr std::string_view kTermNames[] = {"term",    "terms",    "word",  "words",
                                           "keyword", "keywords", "phrase"};
constexpr std::string_view kWeightNames[] = {"weight", "score", "points", "valence", "value"};
constexpr std::string_view kCategoryNames[] = {"category", "aspect", "topic"};
constexpr std::string_view kActionColumnNames[] = {"action", "actions"};

struct Layout {
  char separator = '\t';
  std::size_t header_line = 0;
  std::size_t width = 0;  ///< The header's.
  std::size_t term = 0;
  std::size_t weight = kNoColumn;
  std::size_t category = kNoColumn;
  std::size_t action = kNoColumn;
  bool has_topics = false;  // Its categories go by another name, as only a lexicon's do.

  /// A lexicon's categories are those of its weights.
  bool is_graded() const {
    return action != kNoColumn || (category != kNoColumn && weight == kNoColumn && !has_topics);
  }
};

std::string_view cell(const TableRecord& record, std::size_t column) {
  return column < record.fields.size() ? trimmed(record.fields[column]) : std::string_view();
}

std::size_t filled_width(const TableRecord& record) {
  std::size_t width = record.fields.size();
  while (width > 0 && cell(record, width - 1).empty()) --width;
  return width;
}

/// Reads a decimal comma too, as spreadsheets in much of the world save it.
std::optional<Points> parse_weight(std::string_view text) {
  std::string number(text);
  std::ranges::replace(number, ',', '.');
  return Points::parse(number);
}

std::vector<TableRecord> records_of(std::string_view text, char separator) {
  std::vector<TableRecord> records = split_table(text, separator);
  const bool has_sep_line = named_separator(text).has_value();
  std::erase_if(records, [&](const TableRecord& record) {
    const std::string_view first = cell(record, 0);
    return first == "#" || first.starts_with("# ") || (record.line == 1 && has_sep_line);
  });
  return records;
}

std::size_t column_named(const TableRecord& record, std::span<const std::string_view> names) {
  for (const std::string_view name : names) {
    for (std::size_t column = 0; column < record.fields.size(); ++column) {
      const std::string_view text = cell(record, column);
      if (text.size() == name.size() && fold(text) == name) return column;
    }
  }
  return kNoColumn;
}

std::optional<Action> parse_action(std::string_view text) {
  const auto* const name = std::ranges::find(kActionNames, ascii_lower_case(text));
  if (name == kActionNames.end()) return std::nullopt;
  return static_cast<Action>(name - kActionNames.begin());
}

/// Actions under another heading, or none, would otherwise all be read as "hold".
std::size_t column_of_actions(std::span<const TableRecord> records, const Layout& layout) {
  constexpr std::size_t kMostColumns = 20;
  for (std::size_t column = 0; column < kMostColumns; ++column) {
    if (column == layout.term || column == layout.category || column == layout.weight) continue;
    std::size_t filled = 0;
    std::size_t actions = 0;
    for (const TableRecord& record : records) {
      if (record.line <= layout.header_line || cell(record, column).empty()) continue;
      ++filled;
      actions += parse_action(cell(record, column)) ? 1 : 0;
    }
    if (2 * actions > filled) return column;
  }
  return kNoColumn;
}

std::optional<Layout> layout_from_header(std::span<const TableRecord> records, char separator) {
  for (const TableRecord& record : records.first(std::min(records.size(), kMostTitleRows))) {
    // "word,2" is an entry, and so is all that follows it.
    if (parse_weight(cell(record, 1))) break;
    Layout layout{separator,
                  record.line,
                  filled_width(record),
                  column_named(record, kTermNames),
                  column_named(record, kWeightNames),
                  column_named(record, kCategoryNames),
                  column_named(record, kActionColumnNames)};
    if (layout.term == kNoColumn || layout.width < 2) continue;
    layout.has_topics = column_named(record, std::span(kCategoryNames).first(1)) == kNoColumn;
    if (layout.action == kNoColumn && layout.weight == kNoColumn) {
      layout.action = column_of_actions(records, layout);
    }
    return layout;
  }
  return std::nullopt;
}

template <class Predicate>
bool holds_for_most(std::span<const TableRecord> records, Predicate&& predicate) {
  return !records.empty() && 2 * std::ranges::count_if(records, predicate) >= std::ssize(records);
}

/// Lines of "term, action" or "term, category, action".
std::optional<Layout> layout_from_actions(std::span<const TableRecord> records, char separator) {
  const std::size_t action = column_of_actions(records, {});
  const auto is_split = [](const TableRecord& record) { return record.fields.size() > 1; };
  const auto has_weight = [](const TableRecord& record) {
    return parse_weight(cell(record, 1)).has_value();
  };
  if (action > 2 || !holds_for_most(records, is_split) || holds_for_most(records, has_weight)) {
    return std::nullopt;
  }
  return Layout{.separator = separator, .width = 3, .category = 3 - action, .action = action};
}

Layout layout_without_header(std::span<const TableRecord> records, char separator,
                             std::string_view name) {
  if (const std::optional<Layout> layout = layout_from_actions(records, separator)) return *layout;
  if (std::ranges::any_of(records,
                          [](const TableRecord& record) { return filled_width(record) > 1; })) {
    return {.separator = separator, .weight = 1, .category = 2};
  }
  // In a text file the first line of a list is a term, even if it is "word".
  const bool is_sheet = name.ends_with(".csv") || name.ends_with(".tsv");
  if (is_sheet && !records.empty() && column_named(records.front(), kTermNames) == 0) {
    return {.separator = separator, .header_line = records.front().line};
  }
  return {.separator = separator};
}

Layout find_layout(std::string_view text, std::string_view name) {
  if (const std::optional<char> separator = named_separator(text)) {
    const std::vector<TableRecord> sample = records_of(text.substr(0, kSampleBytes), *separator);
    return layout_from_header(sample, *separator)
        .value_or(layout_without_header(sample, *separator, name));
  }
  std::array<std::vector<TableRecord>, kSeparators.size()> samples;
  for (std::size_t at = 0; at < samples.size(); ++at) {
    samples[at] = records_of(text.substr(0, kSampleBytes), kSeparators[at]);
    if (const auto layout = layout_from_header(samples[at], kSeparators[at])) return *layout;
  }
  for (std::size_t at = 0; at < samples.size(); ++at) {
    if (const auto layout = layout_from_actions(samples[at], kSeparators[at])) return *layout;
  }
  // Commas come last, since they also turn up inside numbers and in VADER's extra columns.
  for (const char separator : std::string_view("\t;|,")) {
    const std::vector<TableRecord>& sample = samples[kSeparators.find(separator)];
    if (holds_for_most(sample, [](const TableRecord& record) {
          return record.fields.size() > 1 &&
                 (cell(record, 1).empty() || parse_weight(cell(record, 1)));
        })) {
      return layout_without_header(sample, separator, name);
    }
  }
  return layout_without_header(samples.front(), '\t', name);
}

/// Where a line such as "good 3" has its last space, if a number follows.
std::size_t space_before_weight(const TableRecord& record) {
  const std::string_view line = cell(record, 0);
  const std::size_t space = line.rfind(' ');
  return space != std::string_view::npos && parse_weight(line.substr(space + 1)) ? space : 0;
}

/// Tabs often turn into spaces when a lexicon is typed or pasted.
void split_off_weights(std::vector<TableRecord>& records) {
  for (TableRecord& record : records) {
    if (const std::size_t space = space_before_weight(record)) {
      const std::string line(cell(record, 0));
      record.fields = {line.substr(0, space), line.substr(space + 1)};
    }
  }
}

Points read_weight(const TableRecord& record, const Layout& layout) {
  const std::string_view text = cell(record, layout.weight);
  if (text.empty()) throw Error(fmt::format("\"{}\" has no weight", cell(record, layout.term)));
  const std::optional<Points> weight = parse_weight(text);
  if (!weight) {
    throw Error(fmt::format(
        "the weight \"{}\" is not a number{}", text,
        layout.header_line == 0 ? "; a header has to say term, weight and category" : ""));
  }
  if (may_group_thousands(text)) {
    throw Error(
        fmt::format("the weight \"{}\" is ambiguous; write a decimal point, or no comma", text));
  }
  return *weight;
}

std::string_view read_category(const TableRecord& record, const Layout& layout) {
  const std::string_view category = cell(record, layout.category);
  if (layout.header_line != 0 || !parse_weight(category)) return category;
  if (layout.separator == ',') {
    throw Error(
        "two numbers follow the term; write a decimal point, or add the header "
        "term,weight,category");
  }
  return {};  // VADER's standard deviation.
}

Action read_action(const TableRecord& record, const Layout& layout) {
  const std::string_view text = cell(record, layout.action);
  if (const std::optional<Action> action = parse_action(text)) return *action;
  if (!text.empty()) {
    throw Error(
        fmt::format("the action \"{}\" is none of {}", text, fmt::join(kActionNames, ", ")));
  }
  const std::string_view category = cell(record, layout.category);
  if (layout.action != kNoColumn && record.fields.size() <= layout.action &&
      parse_action(category)) {
    throw Error(fmt::format(
        "\"{}\" stands in the column of categories; put an empty cell before it", category));
  }
  return Action::kHold;
}

SourcedEntry read_entry(const TableRecord& record, const Layout& layout, Weights weights) {
  if (!record.problem.empty()) throw Error(record.problem);
  const bool is_list = layout.weight == kNoColumn && layout.category == kNoColumn;
  const std::size_t width = layout.width == 0 && is_list ? 1 : layout.width;
  if (width != 0 && filled_width(record) > width) {
    throw Error(fmt::format("the line has {} fields, not {}", filled_width(record), width));
  }
  Lexicon::Entry entry{std::string(cell(record, layout.term)), Lexicon::kMention};
  if (entry.term.empty()) throw Error("the line has no term");
  if (weights == Weights::kRead) {
    if (layout.weight != kNoColumn) entry.weight = read_weight(record, layout);
    entry.category = read_category(record, layout);
  }
  if (!layout.is_graded() || (weights == Weights::kRead && layout.weight != kNoColumn)) {
    return {std::move(entry), record.line};
  }
  const Action action = read_action(record, layout);
  entry.category = cell(record, layout.category);
  if (action == Action::kAllow) entry.weight = {};  // As a lexicon writes an exception.
  return {.entry = std::move(entry), .line = record.line, .action = action};
}

/// Beside decimal commas, -1.200 is more likely twelve hundred than one and a fifth.
void refuse_thousands_points(std::span<const TableRecord> records, const Layout& layout,
                             std::string_view name) {
  const auto weight_of = [&](const TableRecord& record) { return cell(record, layout.weight); };
  const auto has_comma = [](std::string_view weight) {
    return weight.find(',') != std::string_view::npos;
  };
  const auto in_doubt = std::ranges::find_if(
      records, [](std::string_view weight) { return may_group_thousands(weight, '.'); }, weight_of);
  if (in_doubt == records.end() || std::ranges::none_of(records, has_comma, weight_of)) return;
  throw Error(fmt::format(
      R"({}:{}: the weight "{}" is ambiguous beside decimal commas; write it with no point)", name,
      in_doubt->line, weight_of(*in_doubt)));
}

/// Whether this is several terms, as "scam|rude|fraud" is. Read as a phrase, it would match
/// nothing, and a screen would pass every review. "Sh|t" and "24/7" are one term each.
bool is_list_on_one_line(const TableRecord& record) {
  constexpr std::size_t kLeastLetters = 3;
  const std::string_view line = cell(record, 0);
  const auto words_between = [&](char sign) {
    return std::ranges::count_if(split(line, sign), [](std::string_view part) {
      return count_code_points(trimmed(part)) >= kLeastLetters;
    });
  };
  return words_between('|') > 1 || words_between('/') > 2;
}

/// The same for a whole list in a spreadsheet's row, or with only spaces between its terms.
bool is_one_row_of_terms(std::span<const TableRecord> records, const Layout& layout) {
  constexpr std::size_t kLongestLonePhrase = 12;
  if (records.size() != 1 || layout.header_line != 0 || layout.action != kNoColumn) return false;
  const std::string_view second = cell(records[0], 1);
  return (filled_width(records[0]) > 2 && !second.empty() && !parse_weight(second)) ||
         split(cell(records[0], 0), ' ').size() > kLongestLonePhrase;
}

/// A spreadsheet's row of totals would make "total" the heaviest term.
bool ends_in_totals(std::span<const SourcedEntry> entries) {
  if (entries.size() < 3 || fold(entries.back().entry.term) != "total") return false;
  __int128_t sum = 0;
  for (const SourcedEntry& given : entries.first(entries.size() - 1)) {
    sum += given.entry.weight.millionths;
  }
  return sum == entries.back().entry.weight.millionths;
}

}  // namespace

std::vector<SourcedEntry> parse_term_table(std::string_view text, std::string_view name,
                                           Weights weights) {
  Layout layout = find_layout(text, name);
  std::vector<TableRecord> records = records_of(text, layout.separator);
  std::erase_if(records,
                [&](const TableRecord& record) { return record.line <= layout.header_line; });

  if (weights == Weights::kRead && layout.weight == kNoColumn) {
    if (layout.action == kNoColumn && layout.width > (layout.category == kNoColumn ? 1 : 2)) {
      throw Error(
          fmt::format("{}:{}: no column is named weight; rename the one that holds the weights, or "
                      "remove the other columns",
                      name, layout.header_line));
    }
    if (layout.header_line == 0 && holds_for_most(records, space_before_weight)) {
      if (records.size() == 1) {
        throw Error(fmt::format(
            "{}:{}: the number may be a weight or part of the term; put a tab before a weight",
            name, records[0].line));
      }
      split_off_weights(records);
      layout.weight = 1;
    }
  }

  if (weights == Weights::kRead) refuse_thousands_points(records, layout, name);
  if (is_one_row_of_terms(records, layout) ||
      (layout.weight == kNoColumn && holds_for_most(records, is_list_on_one_line))) {
    throw Error(
        fmt::format("{}:{}: this looks like several terms on one line; give each a line of its own",
                    name, records[0].line));
  }

  std::vector<SourcedEntry> entries;
  entries.reserve(records.size());
  for (const TableRecord& record : records) {
    try {
      entries.push_back(read_entry(record, layout, weights));
    } catch (const Error& error) {
      throw Error(fmt::format("{}:{}: {}", name, record.line, error.what()));
    }
  }
  if (ends_in_totals(entries)) {
    throw Error(fmt::format(
        "{}:{}: this looks like a row of totals; remove it, or move it up if it is a term", name,
        entries.back().line));
  }
  return entries;
}

}  // namespace plaudit
