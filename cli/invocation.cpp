#include "invocation.h"

#include <fmt/format.h>
#include <unistd.h>

#include "common_flags.h"
#include "plaudit/error.h"

namespace plaudit::cli {

Invocation::Invocation(const Command& command, Arguments arguments, const Host& host)
    : Options(std::move(arguments.values)),
      command_(command),
      operands_(std::move(arguments.operands)),
      host_(host),
      console_(has(kQuietFlag)) {
  if (command.usage.empty() && !operands().empty()) {
    throw Error(fmt::format("'{}' does not take \"{}\"", command.name, operands().front()));
  }
  for (const Flag* flag : command.flags()) check(*flag);
}

std::vector<std::string> Invocation::input_paths(std::size_t first) const {
  if (first < operands().size()) return {operands().begin() + first, operands().end()};
  if (isatty(STDIN_FILENO) != 0) {
    throw Error(fmt::format("name a file to read, or - to type the input. Usage: plaudit {} {}",
                            command_.name, command_.usage));
  }
  return {"-"};
}

}  // namespace plaudit::cli
