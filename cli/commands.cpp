#include "commands.h"

#include "base/split.h"

namespace plaudit::cli {

const std::vector<Command>& all_commands() {
  static const std::vector<Command> commands = [] {
    std::vector<Command> all;
    const auto add = [&](std::string_view heading,
                         std::initializer_list<std::vector<Command>> families) {
      for (const std::vector<Command>& family : families) {
        for (const Command& command : family) all.emplace_back(command).heading = heading;
      }
    };
    add("Everyday commands", {overview_commands(), serve_commands(),
                              job_commands(jobs::Section::kEveryday), mcp_commands()});
    add("Points and lexicons", {job_commands(jobs::Section::kPoints), lexicon_commands()});
    add("Indexes", {index_commands()});
    add("Other commands", {delta_commands(), classic_commands(), generate_commands()});
    return all;
  }();
  return commands;
}

std::vector<std::string_view> words_after(std::string_view family) {
  std::vector<std::string_view> words;
  for (const Command& command : all_commands()) {
    const std::vector<std::string_view> name = split(command.name, ' ');
    if (!family.empty() && (name.size() == 1 || name.front() != family)) continue;
    const std::string_view word = family.empty() ? name.front() : name.back();
    if (words.empty() || words.back() != word) words.push_back(word);
  }
  return words;
}

}  // namespace plaudit::cli
