#include "mcp/bounded_answer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <simdjson.h>

#include <algorithm>

namespace plaudit::cli {
namespace {

using display::Json;

/// For the facts, and the same for the notes.
constexpr std::size_t kMostAsideBytes = kMostAnswerBytes / 4;
constexpr std::size_t kBytesForCut = 500;

Json copy_of(simdjson::dom::element value) { return Json::written(simdjson::minify(value)); }

/// Those that fit, in order. One that could never fit does not keep out those after it.
Json first_rows(simdjson::dom::array rows, std::size_t most_rows, std::size_t room,
                std::vector<std::string>& cuts) {
  std::vector<Json> kept;
  std::size_t bytes = 0;
  for (const simdjson::dom::element row : rows) {
    if (kept.size() == most_rows) {
      cuts.push_back(fmt::format("These are only the first {}; give top for more.", most_rows));
      return Json::array(kept);
    }
    Json copy = copy_of(row);
    if (copy.text().size() > room) continue;
    if ((bytes += copy.text().size() + 1) > room) break;
    kept.push_back(std::move(copy));
  }
  if (kept.size() < rows.size()) {
    cuts.push_back(
        fmt::format("Only {} of {} fit in an answer; ask a narrower question for the rest.",
                    kept.size(), rows.size()));
  }
  return Json::array(kept);
}

}  // namespace

Json bounded_answer(const std::string& body, std::size_t most_rows) {
  simdjson::dom::parser parser;
  const simdjson::dom::object whole = parser.parse(body);
  const auto is_main = [](std::string_view name) { return name == "rows" || name == "reviews"; };
  Json::Members members;
  std::vector<std::string> cuts;
  std::size_t room = kMostAnswerBytes - kBytesForCut;
  for (const auto [name, value] : whole) {
    if (is_main(name)) continue;
    Json copy = copy_of(value);
    if (copy.text().size() > kMostAsideBytes) {
      cuts.push_back(fmt::format("The {} did not fit.", name));
      continue;
    }
    room -= copy.text().size();
    members.emplace_back(name, std::move(copy));
  }
  for (const auto [name, value] : whole) {
    if (is_main(name)) {
      members.emplace(members.begin(), name, first_rows(value, most_rows, room, cuts));
    }
  }
  if (!cuts.empty()) members.emplace(members.begin(), "cut", fmt::to_string(fmt::join(cuts, " ")));
  return Json::object(members);
}

std::string without_members(const std::string& object, const std::vector<std::string_view>& names) {
  simdjson::dom::parser parser;
  Json::Members members;
  for (const auto [name, value] : simdjson::dom::object(parser.parse(object))) {
    if (std::ranges::count(names, name) == 0) members.emplace_back(name, copy_of(value));
  }
  return Json::object(members).text();
}

}  // namespace plaudit::cli
