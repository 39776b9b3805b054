#include "jobs/options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "base/messages.h"
#include "base/split.h"
#include "input/text_scan.h"
#include "plaudit/lexicon.h"

namespace plaudit::jobs {
namespace {

Error bad_value(const Flag& flag, std::string_view expected, std::string_view value) {
  return option_error(fmt::format("{} needs {}, not \"{}\"", flag.option(), expected, value));
}

}  // namespace

Flag::Type Flag::type() const {
  using enum Type;
  constexpr std::pair<std::string_view, Type> kTypes[] = {
      {"", kSwitch},        {"K", kCount},     {"N", kCount},   {"P", kNumber},
      {"SECONDS", kNumber}, {"SIZE", kSize},   {"DATE", kDate}, {"COLUMN", kColumn},
      {"ID", kId},          {"WORDS", kWords}, {"FILE", kFile}};
  for (const auto& [shown, type] : kTypes) {
    if (value == shown) return type;
  }
  return value.find('|') == std::string_view::npos ? kText : kChoice;
}

std::string Flag::option(std::string_view example) const {
  return plaudit::option(bare_name(), example);
}

std::vector<std::string_view> Flag::choices() const {
  if (type() != Type::kChoice) return {};
  return split(value, '|');
}

std::string Flag::synopsis() const {
  std::string text = letter != 0 ? std::string{'-', letter, ',', ' '} : "";
  text += name;
  if (!value.empty()) text.append(" ").append(value);
  return text;
}

std::string Flag::full_help() const {
  return std::string(help) + (repeatable ? " Repeatable." : "");
}

std::vector<std::string> Options::texts(const Flag& flag) const {
  return has(flag) ? values_.find(flag.name)->second : std::vector<std::string>();
}

std::vector<std::string> Options::terms(const Flag& flag) const {
  std::vector<std::string> all;
  for (const std::string& words : texts(flag)) {
    for (std::string& term : split_terms(words)) all.push_back(std::move(term));
  }
  return all;
}

std::optional<std::string> Options::text(const Flag& flag) const {
  if (!has(flag)) return std::nullopt;
  return values_.find(flag.name)->second.back();
}

std::string Options::name(const Flag& flag) const {
  std::string value = text(flag).value_or("");
  if (has(flag) && trimmed(value).empty()) throw option_error(flag.option() + " is empty");
  return value;
}

std::optional<std::int64_t> Options::integer(const Flag& flag) const {
  const std::int64_t least = flag.least;
  const std::int64_t most = flag.most;
  const std::optional<std::string> value = text(flag);
  if (!value) return std::nullopt;
  std::int64_t number = 0;
  const char* end = value->data() + value->size();
  const auto [stop, problem] = std::from_chars(value->data(), end, number);
  if (problem == std::errc() && stop == end && number >= least && number <= most) return number;
  throw bad_value(flag,
                  most == std::numeric_limits<std::int64_t>::max()
                      ? fmt::format("a whole number, {} or more", least)
                      : fmt::format("a whole number from {} to {}", least, most),
                  *value);
}

void Options::check(const Flag& flag) const {
  if (flag.type() == Flag::Type::kChoice) choice(flag);
  if (flag.type() == Flag::Type::kCount) integer(flag);
}

std::optional<Points> Options::points(const Flag& flag) const {
  const std::optional<std::string> value = text(flag);
  if (!value) return std::nullopt;
  if (const std::optional<Points> number = Points::parse(*value)) return number;
  throw bad_value(flag, "a number such as 2.5", *value);
}

std::size_t Options::choice_index(const Flag& flag) const {
  const std::vector<std::string_view> choices = flag.choices();
  const std::string value = text(flag).value_or("");
  const auto found = std::ranges::find(choices, value);
  if (found == choices.end()) {
    throw bad_value(flag, fmt::format("one of {}", fmt::join(choices, ", ")), value);
  }
  return found - choices.begin();
}

std::size_t parse_size(const Flag& flag, const std::string& given) {
  constexpr std::uint64_t kMostBytes = std::uint64_t{1} << 63;
  std::uint64_t number = 0;
  const char* const end = given.data() + given.size();
  const auto [rest, error] = std::from_chars(given.data(), end, number);
  std::string unit(rest, end);
  std::erase(unit, ' ');
  std::transform(unit.begin(), unit.end(), unit.begin(),
                 [](unsigned char c) { return std::toupper(c); });
  if (unit.ends_with('B')) unit.pop_back();
  for (const auto& [name, shift] : {std::pair("", 0), {"K", 10}, {"M", 20}, {"G", 30}}) {
    if (error == std::errc() && unit == name && number < kMostBytes >> shift) {
      return std::size_t{number} << shift;
    }
  }
  throw option_error(
      fmt::format("{}: expected a size such as 500KB or 200MB, not \"{}\"", flag.option(), given));
}

}  // namespace plaudit::jobs
