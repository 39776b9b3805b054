#include "api/parameters.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/messages.h"
#include "plaudit/lexicon.h"

namespace plaudit::cli {
namespace {

const Flag& find_parameter(std::string_view name, std::span<const Flag* const> known) {
  std::vector<std::string_view> names;
  for (const Flag* flag : known) {
    if (flag->bare_name() == name) return *flag;
    names.push_back(flag->bare_name());
  }
  throw option_error(fmt::format("there is no parameter \"{}\"; this route takes {}", name,
                                 names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "))));
}

bool is_switched_on(const Flag& flag, std::string_view value) {
  if (value.empty() || value == "true" || value == "false") return value != "false";
  throw option_error(fmt::format("{} needs true or false, not \"{}\"", flag.option(), value));
}

/// Each must be compiled into a matcher.
std::size_t count_terms(const Flag& flag, const std::string& value) {
  const bool has_terms = flag.type() == Flag::Type::kWords ||
                         (flag.value == "CONDITION" && value.find('~') != value.npos);
  return has_terms ? split_terms(value).size() : 0;
}

}  // namespace

jobs::Options::Values parse_parameters(Parameters given, std::span<const Flag* const> known) {
  jobs::Options::Values values;
  std::map<const Flag*, std::size_t> repeats;
  std::size_t terms = 0;
  for (auto& [name, value] : given) {
    const Flag& flag = find_parameter(name, known);
    if (++repeats[&flag] > (flag.repeatable ? kMostRepeats : 1)) {
      throw option_error(flag.repeatable ? fmt::format("{} can be given at most {} times",
                                                       flag.option(), kMostRepeats)
                                         : flag.option() + " can be given only once");
    }
    if (flag.value.empty() && !is_switched_on(flag, value)) continue;
    if (value.size() > kMostValueBytes) {
      throw option_error(fmt::format("{} has at most {} bytes", flag.option(), kMostValueBytes));
    }
    terms += count_terms(flag, value);
    if (terms > kMostRequestTerms) {
      throw option_error(fmt::format("a request has at most {} terms", kMostRequestTerms));
    }
    values[std::string(flag.name)].push_back(std::move(value));
  }
  // What can be refused without the reviews must not wait for a worker.
  const jobs::Options options(values);
  for (const Flag* flag : known) {
    if (flag->is_required && !options.has(*flag)) {
      throw option_error(fmt::format("this route needs {}", flag->option(flag->value)));
    }
    options.check(*flag);
  }
  return values;
}

std::string as_parameter(std::string_view name, std::string_view value) {
  return value.empty() ? fmt::format("'{}'", name) : fmt::format("{}={}", name, value);
}

}  // namespace plaudit::cli
