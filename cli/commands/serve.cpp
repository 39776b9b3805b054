#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "api/api.h"
#include "base/threads.h"
#include "commands.h"
#include "common_flags.h"
#include "input/text_file.h"
#include "input/text_scan.h"
#include "jobs/gate.h"
#include "output/output.h"
#include "plaudit/error.h"
#include "server/http_server.h"

namespace plaudit::cli {
namespace {

constexpr Flag kPort{.name = "--port",
                     .value = "N",
                     .help = "The port to listen on; 0 takes a free one. The default is 8470.",
                     .most = 65535};
constexpr Flag kHost{.name = "--host",
                     .value = "ADDRESS",
                     .help =
                         "The IP address to listen on. The default is 127.0.0.1, which only this "
                         "machine can reach. Any other needs a token, or --public."};
constexpr Flag kTokenFile{
    .name = "--token-file",
    .value = "FILE",
    .help =
        "Answer only requests with the token in this file, as a bearer token or as the password of "
        "any user. By default, the token is that in PLAUDIT_TOKEN, if any."};
constexpr Flag kPublic{.name = "--public",
                       .help = "Let anyone who can reach the address read the reviews."};

server::ServerOptions server_options(Invocation& call) {
  constexpr std::int64_t kUsualPort = 8470;
  return {.host = call.text(kHost).value_or("127.0.0.1"),
          .port = static_cast<std::uint16_t>(call.integer(kPort).value_or(kUsualPort)),
          // A job uses every core, so more at once would only take more memory. With fewer, a long
          // one would hold up the short ones.
          .workers = 4,
          .time_limit = time_limit(call),
          .logs = !call.console().is_quiet()};
}

/// It is no flag's value, since every user of the machine can read a command line.
std::string read_token(const Invocation& call) {
  constexpr std::size_t kLongestToken = 4096;
  const std::optional<std::string> path = call.text(kTokenFile);
  const char* variable = std::getenv("PLAUDIT_TOKEN");
  if (!path && variable == nullptr) return "";
  std::string token(trimmed(path ? read_text_file(*path, "", kLongestToken) : variable));
  if (token.empty() || std::ranges::any_of(token, is_line_end)) {
    throw Error(fmt::format("{} must hold a token, on one line", path.value_or("PLAUDIT_TOKEN")));
  }
  return token;
}

server::Access access_to(const std::string& host, const Invocation& call) {
  const bool is_local = server::is_loopback(host);
  server::Access access{is_local && !call.has(kPublic), read_token(call)};
  if (!is_local && access.token.empty() && !call.has(kPublic)) {
    throw Error(fmt::format(
        "other machines could read the reviews at {}: give a token with {} or PLAUDIT_TOKEN, or "
        "say that they may with {}",
        host, kTokenFile.option(), kPublic.option()));
  }
  return access;
}

struct AskedToStop : std::exception {};

RunOptions until_asked_to_stop(server::HttpServer& server, RunOptions run) {
  run.on_progress = [&server, show = run.on_progress](const Progress& progress) {
    if (server.is_asked_to_stop()) throw AskedToStop();
    show(progress);
  };
  return run;
}

int run_serve(Invocation& call) try {
  // Each of these can fail, and must do so before the reviews are read.
  const server::ServerOptions options = server_options(call);
  const server::Access access = access_to(options.host, call);
  const RunOptions run = run_options(call);
  std::optional<jobs::Gate> gate;
  if (jobs::has_policy(call)) gate = jobs::make_gate(call, run);
  server::HttpServer server(options);

  Answerer answerer(call, until_asked_to_stop(server, run));
  Api api(access, answerer, gate);
  Output output(call.console());
  output.write(server.listen() + '\n');
  output.commit();
  server.run(api);
  return kExitSuccess;
} catch (const AskedToStop&) {
  return kExitSuccess;
}

}  // namespace

std::vector<Command> serve_commands() {
  std::vector<FlagGroup> groups = Answerer::flags();
  groups.insert(groups.begin(), {"Server", {&kPort, &kHost, &kTokenFile, &kPublic}});
  groups.insert(groups.end(), {{"Screening policy", jobs::gate_flags().flags}, run_flags()});
  return {{
      .name = "serve",
      .usage = "[FILE... | INDEX]",
      .summary = "Serve a page that answers as you type, and a JSON API",
      .description =
          "Prints its address, and then logs each request on standard error. Files are first put "
          "into a temporary index. An index is served as it changes, with no restart. The reader "
          "scores the reviews, unless terms are given.\n"
          "/api/openapi.json describes the API. POST /api/screen needs a screening policy. "
          "On SIGTERM or Ctrl-C, the requests under way are finished.",
      .examples = {"plaudit serve reviews.csv.gz",
                   "plaudit serve reviews.plaudit --ban-list profanity --detect all --port 8080"},
      .groups = std::move(groups),
      .run = run_serve,
  }};
}

}  // namespace plaudit::cli
