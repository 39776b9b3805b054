#include "invocation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>

#include "common_flags.h"
#include "plaudit/error.h"

namespace plaudit::cli {
namespace {

Error bad_value(const Flag& flag, std::string_view expected, std::string_view value) {
  return Error(fmt::format("{} needs {}, not \"{}\"", flag.name, expected, value));
}

}  // namespace

Invocation::Invocation(const Command& command, Arguments arguments, const Host& host)
    : command_(command), arguments_(std::move(arguments)), host_(host), console_(has(kQuietFlag)) {
  if (command.usage.empty() && !operands().empty()) {
    throw Error(fmt::format("'{}' does not take \"{}\"", command.name, operands().front()));
  }
  for (const Flag* flag : command.flags()) {
    const std::vector<std::string_view> choices = flag->choices();
    for (const std::string& value : texts(*flag)) {
      if (!choices.empty() && std::ranges::count(choices, value) == 0) {
        throw bad_value(*flag, fmt::format("one of {}", fmt::join(choices, ", ")), value);
      }
    }
  }
}

std::vector<std::string> Invocation::input_paths(std::size_t first) const {
  if (first < operands().size()) return {operands().begin() + first, operands().end()};
  if (isatty(STDIN_FILENO) != 0) {
    throw Error(fmt::format("name a file to read, or - to type the input. Usage: plaudit {} {}",
                            command_.name, command_.usage));
  }
  return {"-"};
}

std::vector<std::string> Invocation::texts(const Flag& flag) const {
  return has(flag) ? arguments_.values.at(flag.name) : std::vector<std::string>();
}

std::optional<std::string> Invocation::text(const Flag& flag) const {
  if (!has(flag)) return std::nullopt;
  return arguments_.values.at(flag.name).back();
}

std::optional<std::int64_t> Invocation::integer(const Flag& flag, std::int64_t least,
                                                std::int64_t most) const {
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

std::optional<Points> Invocation::points(const Flag& flag) const {
  const std::optional<std::string> value = text(flag);
  if (!value) return std::nullopt;
  if (const std::optional<Points> number = Points::parse(*value)) return number;
  throw bad_value(flag, "a number such as 2.5", *value);
}

std::size_t Invocation::choice_index(const Flag& flag) const {
  const std::vector<std::string_view> choices = flag.choices();
  return std::ranges::find(choices, arguments_.values.at(flag.name).back()) - choices.begin();
}

}  // namespace plaudit::cli
