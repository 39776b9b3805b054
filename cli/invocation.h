#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arguments.h"
#include "command.h"
#include "output/console.h"
#include "plaudit/points.h"
#include "run.h"

namespace plaudit::cli {

/// One run of a command: what was typed, and where to send messages. A flag that the command does
/// not have reads as not given. A value of the wrong form throws an Error that names the flag.
class Invocation {
 public:
  Invocation(const Command& command, Arguments arguments, const Host& host);

  const Command& command() const { return command_; }
  const Host& host() const { return host_; }
  Console& console() { return console_; }

  const std::vector<std::string>& operands() const { return arguments_.operands; }
  /// The operands from `first` on. With none, "-" for standard input, unless that is a terminal.
  std::vector<std::string> input_paths(std::size_t first = 0) const;

  bool has(const Flag& flag) const { return arguments_.values.contains(flag.name); }
  /// Every value of a repeatable flag, in order.
  std::vector<std::string> texts(const Flag& flag) const;
  std::optional<std::string> text(const Flag& flag) const;
  std::optional<std::int64_t> integer(
      const Flag& flag, std::int64_t least = 0,
      std::int64_t most = std::numeric_limits<std::int64_t>::max()) const;
  std::optional<Points> points(const Flag& flag) const;

  /// For a flag whose choices are in the order of an enumeration's values.
  template <class Enum = std::size_t>
  std::optional<Enum> choice(const Flag& flag) const {
    return has(flag) ? std::optional(static_cast<Enum>(choice_index(flag))) : std::nullopt;
  }

 private:
  std::size_t choice_index(const Flag& flag) const;

  const Command& command_;
  Arguments arguments_;
  const Host& host_;
  Console console_;
};

}  // namespace plaudit::cli
