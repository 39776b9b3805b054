#pragma once

#include <string_view>
#include <vector>

#include "command.h"
#include "jobs/job.h"

namespace plaudit::cli {

/// What runs when the first word is a file's name.
inline constexpr std::string_view kOverviewCommand = "overview";

/// Every command, in the order of the help.
const std::vector<Command>& all_commands();

/// The words that can follow `family`, as "build" follows "index". If it is empty, the first words.
std::vector<std::string_view> words_after(std::string_view family);

// Defined in commands/.
std::vector<Command> job_commands(jobs::Section section);
std::vector<Command> overview_commands();
std::vector<Command> serve_commands();
std::vector<Command> mcp_commands();
std::vector<Command> lexicon_commands();
std::vector<Command> index_commands();
std::vector<Command> delta_commands();
std::vector<Command> classic_commands();
std::vector<Command> generate_commands();

}  // namespace plaudit::cli
