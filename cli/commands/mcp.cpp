#include <algorithm>
#include <cstdio>

#include "commands.h"
#include "common_flags.h"
#include "jobs/reading.h"
#include "mcp/protocol.h"
#include "output/output.h"
#include "plaudit/error.h"

namespace plaudit::cli {
namespace {

/// Of a line that is too long, only enough is kept to show that. Returns false at the end.
bool read_message(std::string& message) {
  message.clear();
  for (int byte = 0; (byte = std::getchar()) != '\n';) {
    if (byte == EOF) return !message.empty();
    if (message.size() <= kMostMessageBytes) message += static_cast<char>(byte);
  }
  return true;
}

int run_mcp(Invocation& call) {
  const std::vector<std::string>& paths = call.operands();
  if (paths.empty() || std::ranges::count(paths, "-") > 0 ||
      call.text(jobs::kEntitiesFlag) == "-") {
    throw Error("name the reviews' files or an index; standard input is for the assistant");
  }
  const std::chrono::microseconds limit = time_limit(call);
  Answerer answerer(call, run_options(call));
  const Tools tools(answerer, limit);
  Output output(call.console());
  for (std::string message; read_message(message);) {
    output.write(reply_to(message, tools));
    output.flush();
  }
  output.commit();
  return kExitSuccess;
}

}  // namespace

std::vector<Command> mcp_commands() {
  std::vector<FlagGroup> groups = Answerer::flags();
  groups.push_back(run_flags());
  return {{.name = "mcp",
           .usage = "FILE... | INDEX",
           .summary = "Let an assistant ask about the reviews",
           .description =
               "Serves the Model Context Protocol on standard input and output, until the input "
               "ends. Its tools are those of the API, and change nothing. It hides what 'serve' "
               "hides, but what it answers goes to whoever runs the model.",
           .examples = {"plaudit mcp reviews.plaudit", "plaudit mcp reviews.csv --since 2024"},
           .groups = std::move(groups),
           .run = run_mcp}};
}

}  // namespace plaudit::cli
