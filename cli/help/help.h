#pragma once

#include <string>
#include <string_view>

#include "command.h"

// Everything that describes the command line, all made from all_commands().
namespace plaudit::cli {

inline constexpr std::string_view kTagline =
    "rank things by what their reviews say, and screen reviews for banned words";

std::string overview_help();
/// For a first word that several commands share, such as "index".
std::string family_help(std::string_view family);
std::string command_help(const Command& command);

std::string man_page();

std::string bash_completions();
std::string zsh_completions();
std::string fish_completions();

}  // namespace plaudit::cli
