#include "help/help.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "base/split.h"
#include "commands.h"
#include "output/console.h"

namespace plaudit::cli {
namespace {

constexpr std::size_t kTextColumn = 26;

/// Appends text that starts `indent` columns into a line, and keeps to that margin.
void append_wrapped(std::string_view text, std::size_t indent, std::string& out) {
  const std::size_t width = std::clamp<std::size_t>(terminal_width(STDOUT_FILENO), 60, 100);
  std::size_t column = indent;
  for (const std::string_view word : split(text, ' ')) {
    if (column > indent && column + 1 + word.size() > width) {
      out.append("\n").append(indent, ' ');
      column = indent;
    } else if (column > indent) {
      out += ' ';
      ++column;
    }
    out += word;
    column += word.size();
  }
  out += '\n';
}

void append_entry(std::string_view label, std::string_view text, std::string& out) {
  out += label.size() + 4 > kTextColumn ? fmt::format("  {}\n{:{}}", label, "", kTextColumn)
                                        : fmt::format("  {:{}}", label, kTextColumn - 2);
  append_wrapped(text, kTextColumn, out);
}

std::string command_list(std::string_view prefix) {
  std::string out = fmt::format("Usage: plaudit {}COMMAND [ARGUMENTS]\n", prefix);
  std::string_view heading;
  for (const Command& command : all_commands()) {
    if (!command.name.starts_with(prefix)) continue;
    if (std::exchange(heading, command.heading) != command.heading) {
      out += fmt::format("\n{}:\n", prefix.empty() ? heading : "Commands");
    }
    append_entry(command.name.substr(prefix.size()), command.summary, out);
  }
  return out + fmt::format("\n'plaudit {}COMMAND --help' describes a command.\n", prefix);
}

}  // namespace

std::string overview_help() {
  return fmt::format(
      "Plaudit: {}\n\n{}'plaudit --version' shows the release and the scanning kernel in use.\n\n"
      "Example:\n  {}\n",
      kTagline, command_list(""), all_commands().front().examples.front());
}

std::string family_help(std::string_view family) { return command_list(std::string(family) + ' '); }

std::string command_help(const Command& command) {
  std::string out = fmt::format("{}\n\nUsage: plaudit {}{}{}{}\n", command.summary, command.name,
                                command.usage.empty() ? "" : " ", command.usage,
                                command.groups.empty() ? "" : " [FLAGS]");
  for (const std::string_view paragraph : split(command.description, '\n')) {
    out += '\n';
    append_wrapped(paragraph, 0, out);
  }
  for (const FlagGroup& group : command.groups) {
    out += fmt::format("\n{}:\n", group.title);
    for (const Flag* flag : group.flags) append_entry(flag->synopsis(), flag->full_help(), out);
  }
  if (!command.examples.empty()) out += "\nExamples:\n";
  for (const std::string_view example : command.examples) out += fmt::format("  {}\n", example);
  return out;
}

}  // namespace plaudit::cli
