#include "command.h"

#include "split.h"

namespace plaudit::cli {

std::vector<std::string_view> Flag::choices() const {
  if (value.find('|') == std::string_view::npos) return {};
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

std::vector<const Flag*> Command::flags() const {
  std::vector<const Flag*> all;
  for (const FlagGroup& group : groups) {
    all.insert(all.end(), group.flags.begin(), group.flags.end());
  }
  all.push_back(&kHelpFlag);
  return all;
}

}  // namespace plaudit::cli
