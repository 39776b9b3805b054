#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands.h"
#include "help/help.h"

namespace plaudit::cli {
namespace {

std::string_view first_sentence(std::string_view help) {
  if (help.ends_with('.')) help.remove_suffix(1);
  return help.substr(0, help.find(". "));
}

/// In single quotes, in the way that all three shells read alike.
std::string shell_word(std::string_view text) {
  std::string out = "'";
  for (const char letter : text) {
    out +=
        letter == '\'' || letter == '\\' ? fmt::format("'\\{}'", letter) : std::string(1, letter);
  }
  return out + "'";
}

/// A word of a command's name, and what it does.
struct Offer {
  std::string_view word;
  std::string summary;
};

std::vector<Offer> offers_after(std::string_view family) {
  std::vector<Offer> offers;
  for (const std::string_view word : words_after(family)) {
    const std::string name =
        family.empty() ? std::string(word) : fmt::format("{} {}", family, word);
    offers.push_back({word, fmt::format("{}", fmt::join(words_after(name), ", "))});
    for (const Command& command : all_commands()) {
      if (command.name == name) offers.back().summary = command.summary;
    }
  }
  return offers;
}

/// The empty family, of the first words, and each first word that needs a second.
std::vector<std::string_view> families() {
  std::vector<std::string_view> found{""};
  for (const std::string_view word : words_after("")) {
    if (!words_after(word).empty()) found.push_back(word);
  }
  return found;
}

/// Matches the finished words, each followed by a space, when a word of `family` comes next.
std::string family_pattern(std::string_view family) {
  return fmt::format("'{}{}'", family, family.empty() ? "" : " ");
}

std::string zsh_specification(const Flag& flag, std::string_view name) {
  std::string text = fmt::format("{}{}[", flag.repeatable ? "*" : "", name);
  for (const char letter : first_sentence(flag.help)) {
    if (letter == '[' || letter == ']' || letter == '\\') text += '\\';
    text += letter;
  }
  text += ']';
  if (!flag.choices().empty()) {
    text += fmt::format(":choice:({})", fmt::join(flag.choices(), " "));
  } else if (!flag.value.empty()) {
    text += fmt::format(":{}:{}", flag.value, flag.type() == Flag::Type::kFile ? "_files" : " ");
  }
  return shell_word(text);
}

}  // namespace

std::string bash_completions() {
  std::string out = R"(_plaudit() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} typed='' offer=''
  local word
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do typed+="$word "; done
  case $typed in
)";
  for (const std::string_view family : families()) {
    out += fmt::format("    {}) offer='{}' ;;\n", family_pattern(family),
                       fmt::join(words_after(family), " "));
  }
  for (const Command& command : all_commands()) {
    out += fmt::format("    '{} '*)\n      case $previous in\n", command.name);
    std::vector<std::string_view> names;
    for (const Flag* flag : command.flags()) {
      names.push_back(flag->name);
      if (flag->choices().empty()) continue;
      out +=
          fmt::format("        {}) offer='{}' ;;\n", flag->name, fmt::join(flag->choices(), " "));
    }
    out += fmt::format("        *) [[ $current == -* ]] && offer='{}' ;;\n      esac ;;\n",
                       fmt::join(names, " "));
  }
  return out + R"(  esac
  COMPREPLY=($(compgen -W "$offer" -- "$current"))
}
complete -o default -F _plaudit plaudit
)";
}

std::string zsh_completions() {
  std::string out = R"(#compdef plaudit
local -a offers
local word typed=''
for word in "${(@)words[2,CURRENT-1]}"; do typed+="$word "; done
case $typed in
)";
  for (const std::string_view family : families()) {
    out += fmt::format("  {})\n    offers=(\n", family_pattern(family));
    for (const auto& [word, summary] : offers_after(family)) {
      out += fmt::format("      {}\n", shell_word(fmt::format("{}:{}", word, summary)));
    }
    out += "    )\n    _describe command offers ;;\n";
  }
  for (const Command& command : all_commands()) {
    out += fmt::format("  '{} '*)\n    _arguments \\\n", command.name);
    for (const Flag* flag : command.flags()) {
      out += fmt::format("      {} \\\n", zsh_specification(*flag, flag->name));
      if (flag->letter == 0) continue;
      out += fmt::format("      {} \\\n", zsh_specification(*flag, std::string{'-', flag->letter}));
    }
    out += "      '*:file:_files' ;;\n";
  }
  return out + "esac\n";
}

std::string fish_completions() {
  std::string out = R"(function __plaudit_typed
    string match -q -- $argv[1] (string join ' ' -- (commandline -opc) '' | string replace -r '^\S* ' '')
end
)";
  for (const std::string_view family : families()) {
    for (const auto& [word, summary] : offers_after(family)) {
      out += fmt::format("complete -c plaudit -n \"__plaudit_typed {}\" -f -a {} -d {}\n",
                         family_pattern(family), word, shell_word(summary));
    }
  }
  for (const Command& command : all_commands()) {
    for (const Flag* flag : command.flags()) {
      out += fmt::format("complete -c plaudit -n \"__plaudit_typed '{} *'\" -l {}", command.name,
                         flag->name.substr(2));
      if (flag->letter != 0) out += fmt::format(" -s {}", flag->letter);
      if (!flag->value.empty()) out += flag->type() == Flag::Type::kFile ? " -r" : " -x";
      if (!flag->choices().empty()) out += fmt::format(" -a '{}'", fmt::join(flag->choices(), " "));
      out += fmt::format(" -d {}\n", shell_word(first_sentence(flag->help)));
    }
  }
  return out;
}

}  // namespace plaudit::cli
