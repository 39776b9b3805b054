#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "arguments.h"
#include "command.h"
#include "output/console.h"
#include "run.h"

namespace plaudit::cli {

/// One run of a command: what was typed, and where to send messages.
class Invocation : public jobs::Options {
 public:
  Invocation(const Command& command, Arguments arguments, const Host& host);

  const Command& command() const { return command_; }
  const Host& host() const { return host_; }
  Console& console() { return console_; }

  const std::vector<std::string>& operands() const { return operands_; }
  /// The operands from `first` on. With none, "-" for standard input, unless that is a terminal.
  std::vector<std::string> input_paths(std::size_t first = 0) const;

 private:
  const Command& command_;
  std::vector<std::string> operands_;
  const Host& host_;
  Console console_;
};

}  // namespace plaudit::cli
