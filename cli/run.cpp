#include "run.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <new>

#include "base/split.h"
#include "commands.h"
#include "help/help.h"
#include "invocation.h"
#include "output/output.h"
#include "plaudit/error.h"

namespace plaudit::cli {
namespace {

using Args = std::span<const std::string>;

int print(std::string_view text) {
  Console console(true);
  Output output(console);
  output.write(text);
  output.commit();
  return kExitSuccess;
}

/// A file opened later would take the place of a closed standard stream, and get its notes. The
/// stand-in is opened the wrong way round, so that using it still fails.
void hold_closed_streams() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) >= 0) continue;
    open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

bool asks_for_help(std::string_view word) {
  return word == "help" || word == "--help" || word == "-h";
}

int run_command(const Command& command, Args args, bool wants_help, const Host& host) {
  Arguments arguments = parse_arguments(command, args);
  if (wants_help || arguments.values.contains(kHelpFlag.name)) return print(command_help(command));
  Invocation call(command, std::move(arguments), host);
  return command.run(call);
}

int dispatch(Args args, const Host& host) {
  if (!args.empty() && (args[0] == "--version" || args[0] == "-V")) {
    return print(fmt::format("plaudit {} (kernel: {})\n", version(), kernel_name()));
  }
  const bool wants_help = args.empty() || asks_for_help(args[0]);
  if (wants_help && args.size() <= 1) return print(overview_help());
  if (wants_help) args = args.subspan(1);

  for (const Command& command : all_commands()) {
    const std::vector<std::string_view> name = split(command.name, ' ');
    if (name.size() <= args.size() && std::ranges::equal(name, args.first(name.size()))) {
      return run_command(command, args.subspan(name.size()), wants_help, host);
    }
  }
  const std::vector<std::string_view> actions = words_after(args[0]);
  // A mistyped command is more likely than a mistyped file, unless the word looks like a path.
  if (actions.empty() &&
      (access(args[0].c_str(), F_OK) == 0 ||
       (!args[0].starts_with('-') && args[0].find_first_of("./") != std::string::npos))) {
    return run_command(*std::ranges::find(all_commands(), kOverviewCommand, &Command::name), args,
                       wants_help, host);
  }
  if (actions.empty()) {
    throw Error(fmt::format("there is no command \"{}\".{} See 'plaudit --help'.", args[0],
                            suggestion(args[0], words_after(""))));
  }
  if (wants_help || (args.size() > 1 && asks_for_help(args[1]))) return print(family_help(args[0]));
  throw Error(fmt::format("'{}' must be followed by one of {}", args[0], fmt::join(actions, ", ")));
}

}  // namespace

int run(const std::vector<std::string>& args, const Host& host) {
  // So that a write fails, and the run can clean up and say why.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  hold_closed_streams();
  try {
    return dispatch(args, host);
  } catch (const ClosedPipe&) {
    return kExitSuccess;
  } catch (const std::bad_alloc&) {
    Console(false).error("out of memory");
  } catch (const std::exception& error) {
    Console(false).error(error.what());
  }
  return kExitError;
}

}  // namespace plaudit::cli
