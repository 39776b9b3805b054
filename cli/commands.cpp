#include "commands.h"

namespace plaudit::cli {

const std::vector<Command>& all_commands() {
  static const std::vector<Command> commands = [] {
    std::vector<Command> all;
    const auto add = [&](const std::vector<Command>& some) {
      all.insert(all.end(), some.begin(), some.end());
    };
    // add(rank_commands());
    // add(score_commands());

    // add(explain_commands());
    // add(report_commands());

    // add(screen_commands());

    // add(lexicon_commands());

    // add(index_commands());

    // add(delta_commands());
    // add(classic_commands());
    add(generate_commands());
    return all;
  }();
  return commands;
}

}  // namespace plaudit::cli
