#include "input/list_cell.h"

#include <algorithm>

#include "input/json/json_object.h"
#include "input/text_scan.h"

namespace plaudit {

std::optional<std::vector<std::string>> list_members(std::string_view cell) {
  if (!cell.starts_with('[') || !cell.ends_with(']')) return std::nullopt;
  std::vector<std::string> members;
  std::string_view rest = cell.substr(1, cell.size() - 2);
  for (;;) {
    rest.remove_prefix(std::min(rest.find_first_not_of(", \t\r\n"), rest.size()));
    if (rest.empty()) return members;
    if (rest[0] == '[' || rest[0] == '{') return std::nullopt;
    std::size_t end = std::min(rest.find(','), rest.size());
    std::string member(rest.substr(0, end));
    if (rest[0] == '"' || rest[0] == '\'') {
      for (end = 1; end < rest.size() && rest[end] != rest[0];) end += rest[end] == '\\' ? 2 : 1;
      if (end++ >= rest.size()) return std::nullopt;
      member.clear();
      // Python has escapes that JSON lacks. Such a member stays as it is written.
      if (!append_json_line(rest.substr(0, end), member)) member = rest.substr(1, end - 2);
    } else if (trimmed(member) == "null") {
      member.clear();
    }
    members.emplace_back(trimmed(member));
    rest.remove_prefix(end);
  }
}

}  // namespace plaudit
