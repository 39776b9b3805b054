#include "lexicon/built_in.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/string_table.h"
#include "input/text_scan.h"
#include "lexicon/sourced_entry.h"

namespace plaudit {
namespace {

struct BuiltIn {
  std::string_view name;
  std::string_view csv;
};

constexpr std::array kBuiltIns = {
#include "built_in_lexicons.inc"
};

/// `make` gets the three cells of each row, if the list has this header.
template <class Row, class Make>
std::vector<Row> rows_under(std::string_view header, std::string_view name, Make make) {
  std::string_view rest = built_in_lexicon(name).value_or("");
  if (!rest.starts_with(header)) return {};
  rest.remove_prefix(header.size());
  const auto take_until = [&](char end) {
    const std::string_view cell(rest.begin(), std::ranges::find(rest, end));
    rest.remove_prefix(cell.size() + 1);
    return cell;
  };
  std::vector<Row> rows;
  rows.reserve(count_byte(rest, '\n'));
  while (!rest.empty()) {
    const std::array cells = {take_until(','), take_until(','), take_until('\n')};
    rows.push_back(std::apply(make, cells));
  }
  return rows;
}

}  // namespace

bool means_built_in(const std::string& path) {
  std::error_code absent;
  return built_in_lexicon(path) && !std::filesystem::is_regular_file(path, absent);
}

std::vector<Lexicon::Entry> built_in_entries(std::string_view name) {
  // Thousands of rows share a few dozen weights.
  StringTable written;
  std::vector<Points> weights;
  const auto make = [&](auto term, auto weight, auto category) {
    const std::uint32_t number = written.insert(weight);
    if (number == weights.size()) weights.push_back(Points::parse(weight).value());
    return Lexicon::Entry{std::string(term), weights[number], std::string(category)};
  };
  return rows_under<Lexicon::Entry>("term,weight,category\n", name, make);
}

std::vector<Rule> built_in_rules(std::string_view name) {
  return rows_under<Rule>(
      "term,category,action\n", name, [](auto term, auto category, auto action) {
        return Rule{
            std::string(term), std::string(category),
            static_cast<Action>(std::ranges::find(kActionNames, action) - kActionNames.begin())};
      });
}

std::optional<std::string_view> built_in_lexicon(std::string_view name) {
  for (const BuiltIn& lexicon : kBuiltIns) {
    if (lexicon.name == name) return lexicon.csv;
  }
  return std::nullopt;
}

std::vector<std::string_view> built_in_lexicon_names() {
  std::vector<std::string_view> names;
  names.reserve(kBuiltIns.size());
  for (const BuiltIn& lexicon : kBuiltIns) names.push_back(lexicon.name);
  return names;
}

}  // namespace plaudit
