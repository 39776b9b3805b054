#include "commands.h"

#include "base/split.h"

namespace plaudit::cli {

const std::vector<Command>& all_commands() {
  static const std::vector<Command> commands = [] {
    std::vector<Command> all;
    const auto add = [&](const std::vector<Command>& some) {
      all.insert(all.end(), some.begin(), some.end());
    };
    add(rank_commands());
    add(opinion_commands());
    add(serve_commands());
    add(score_commands());
    add(explain_commands());
    add(report_commands());
    add(screen_commands());
    add(lexicon_commands());
    add(index_commands());
    add(delta_commands());
    add(classic_commands());
    add(generate_commands());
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
