#include "select/condition.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/messages.h"
#include "input/encoding.h"
#include "input/list_cell.h"
#include "input/rows.h"
#include "plaudit/lexicon.h"
#include "select/cell_value.h"
#include "select/written_date.h"

namespace plaudit {
namespace {

constexpr std::string_view kOperatorCharacters = "=!<>~";

/// Takes the text before the first of `ends` off `text`. Quotes around it hide those, and are
/// dropped.
std::string_view take_item(std::string_view& text, std::string_view ends) {
  text = trimmed(text);
  std::size_t end = std::min(text.find_first_of(ends), text.size());
  std::string_view item = trimmed(text.substr(0, end));
  if (text.starts_with('"') || text.starts_with('\'')) {
    const std::size_t close = text.find(text[0], 1);
    const std::size_t next = std::min(text.find_first_of(ends, close), text.size());
    if (close != std::string_view::npos && is_blank(text.substr(close + 1, next - close - 1))) {
      item = trimmed(text.substr(1, close - 1));
      end = next;
    }
  }
  text.remove_prefix(end);
  return item;
}

}  // namespace

Condition::Condition(std::string_view written, DecimalMark mark) : written_(written), mark_(mark) {
  if (!is_utf8(written)) refuse("it is not UTF-8");
  std::string_view rest = written;
  column_ = take_item(rest, kOperatorCharacters);
  test_ = rest;
  const std::string_view symbol = rest.substr(0, rest.find_first_not_of(kOperatorCharacters));
  rest = trimmed(rest.substr(symbol.size()));
  if (symbol.empty()) refuse("it has no operator");
  if (column_.empty()) refuse("it names no column");

  // In the order of the enumeration.
  constexpr std::array<std::string_view, 8> kSymbols = {"=", "!=", "~", "!~", "<", "<=", ">", ">="};
  const auto* const found = std::ranges::find(kSymbols, symbol == "==" ? "=" : symbol);
  if (found == kSymbols.end()) refuse(fmt::format("there is no operator {}", symbol));
  operator_ = static_cast<Operator>(found - kSymbols.begin());

  if (operator_ == Operator::kHas || operator_ == Operator::kLacks) {
    read_terms(rest);
    return;
  }
  read_values(rest);
  if (is_range()) read_bound(symbol);
}

void Condition::read_bound(std::string_view symbol) {
  const std::string& value = values_[0];
  const std::optional<WrittenNumber> number = number_in_cell(without_currency(value), mark_);
  const bool is_version = holds_versions(column_) && may_be_version(value);
  if (!number && !is_version && read_date_cell(value).is_readable()) {
    refuse(fmt::format("{} compares numbers; for dates, use {} or {}", symbol,
                       option("since", "2017-03-05"), option("until", "2017-03")));
  }
  if (values_.size() > 1 || !(number || is_version || is_plainly_version(value))) {
    refuse(fmt::format("{} needs one number after it", symbol));
  }
  if (!number || is_version) return;
  bound_ = Decimal::parse(number->plain);
  whole_bound_ = number_of_digits(number->plain);
}

void Condition::read_values(std::string_view text) {
  list_ = fmt::format("|{}|", text);
  for (;; text.remove_prefix(1)) {
    has_bare_empty_value_ = has_bare_empty_value_ || is_blank(text.substr(0, text.find('|')));
    const std::string_view value = take_item(text, "|");
    values_.emplace_back(value);
    ids_.insert(clean_id(value));
    keys_.insert(value_key(value, mark_));
    has_numbers_ = has_numbers_ || number_in_cell(value, mark_);
    if (text.empty()) break;
  }
}

void Condition::read_terms(std::string_view text) {
  std::string words(text);
  std::ranges::replace(words, '|', ' ');
  if (std::ranges::count(words, '"') % 2 != 0) refuse("a double quote is never closed");
  values_ = split_terms(words);
  std::vector<Term> terms;
  StringTable keys;
  for (const std::string& value : values_) {
    ParsedTerm parsed = parse_term(value);
    if (!parsed.term) refuse(fmt::format(R"("{}" cannot match, as {})", value, parsed.problem));
    if (keys.insert(parsed.term->key()) != terms.size()) continue;
    terms.push_back(std::move(*parsed.term));
    term_values_.push_back(&value - values_.data());
  }
  if (terms.empty()) refuse("it has no word to look for");
  terms_ = std::make_shared<const TextMatcher>(std::move(terms));
}

void Condition::refuse(std::string_view cause) const {
  throw option_error(fmt::format(
      "cannot read the condition \"{}\": {}. Write a column, one of = != < <= > >= ~ !~, and a "
      "value, as in {}, {} or {}",
      written_, cause, option("where", "stars<=2"), option("where", "city=Paris|Lyon"),
      option("where", "review~noisy")));
}

std::string Condition::in_words() const {
  constexpr std::array<std::string_view, 8> kVerbs = {
      "is",       "is not",     "mentions", "does not mention",
      "is below", "is at most", "is above", "is at least"};
  std::vector<std::string> values = values_;
  for (std::string& value : values) {
    if (!Decimal::parse(value)) value = value.empty() ? "empty" : fmt::format("“{}”", value);
  }
  return fmt::format("{} {} {}", column_, kVerbs[static_cast<std::size_t>(operator_)],
                     fmt::join(values, " or "));
}

std::string Condition::on_column(std::string_view column) const {
  if (column == column_) return written_;
  return fmt::format("{0}{1}{0}{2}", column.find('"') == column.npos ? '"' : '\'', column, test_);
}

bool Condition::splits(std::string_view cell) const {
  return cell.find('|') != cell.npos && list_.find(fmt::format("|{}|", cell)) != list_.npos;
}

bool Condition::holds(std::string_view cell) const {
  if (is_range()) return test_range(cell).holds;
  if (!terms_) return is_a_value(cell, false) != is_inverted();
  WordBuffer words;
  MatchScratch scratch;
  words.append(cell);
  words.split();
  return terms_->find(words, scratch).empty() == is_inverted();
}

Condition::RangeTest Condition::test_range(std::string_view cell) const {
  if (const std::optional<std::uint64_t> whole = number_of_digits(cell); whole && whole_bound_) {
    return {true, is_in_range(*whole <=> *whole_bound_)};
  }
  const std::optional<WrittenNumber> number =
      bound_ ? number_in_cell(without_currency(cell), mark_) : std::nullopt;
  if (!bound_ || !number) {
    if (bound_ || !may_be_version(cell)) return {};
    return {true, is_in_range(compare_versions(cell, values_[0]))};
  }
  const auto holds_for = [bound = &*bound_, this](const std::string& plain) {
    return is_in_range(Decimal::parse(plain).value_or(Decimal()) <=> *bound);
  };
  const bool holds = holds_for(number->plain);
  return {true, holds, number->shown,
          !number->otherwise.empty() && holds_for(number->otherwise) != holds};
}

bool Condition::is_in_range(std::strong_ordering order) const {
  if (std::is_eq(order)) return operator_ == Operator::kAtMost || operator_ == Operator::kAtLeast;
  return std::is_lt(order) == (operator_ == Operator::kBelow || operator_ == Operator::kAtMost);
}

bool Condition::is_a_value(std::string_view cell, bool is_id) const {
  if (is_id) return ids_.find(cell) != StringTable::kAbsent;
  const auto is_listed = [&](std::string_view value) {
    return keys_.find(has_numbers_ ? value_key(value, mark_) : text_key(value)) !=
           StringTable::kAbsent;
  };
  if (is_listed(cell)) return true;
  const std::optional<std::vector<std::string>> members = list_members(cell);
  return members && (members->empty() ? is_listed("") : std::ranges::any_of(*members, is_listed));
}

}  // namespace plaudit
