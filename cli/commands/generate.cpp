#include "commands.h"
#include "help/help.h"
#include "output/output.h"

namespace plaudit::cli {
namespace {

template <std::string (*Make)()>
int run_generate(Invocation& call) {
  Output output(call);
  output.write(Make());
  output.commit();
  return kExitSuccess;
}

}  // namespace

std::vector<Command> generate_commands() {
  return {
      {.name = "generate man",
       .summary = "Print the manual page",
       .examples = {"plaudit generate man | man -l -"},
       .run = run_generate<man_page>},
      {.name = "generate bash",
       .summary = "Print completions for Bash",
       .examples = {"plaudit generate bash > ~/.local/share/bash-completion/completions/plaudit"},
       .run = run_generate<bash_completions>},
      {.name = "generate zsh",
       .summary = "Print completions for Zsh",
       .examples = {"plaudit generate zsh > \"$fpath[1]/_plaudit\""},
       .run = run_generate<zsh_completions>},
      {.name = "generate fish",
       .summary = "Print completions for fish",
       .examples = {"plaudit generate fish > ~/.config/fish/completions/plaudit.fish"},
       .run = run_generate<fish_completions>},
  };
}

}  // namespace plaudit::cli
