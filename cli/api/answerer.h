#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "api/collection.h"
#include "api/route.h"
#include "api/scorers.h"
#include "invocation.h"
#include "server/service.h"

namespace plaudit::cli {

/// Answers the routes' questions about the served reviews, for `serve` and for `mcp`. Threads share
/// one.
class Answerer {
 public:
  /// The flags that it obeys, but for those that say how to run.
  static std::vector<FlagGroup> flags();

  /// What can fail without the reviews does so before they are read, under `reading`.
  Answerer(Invocation& call, const RunOptions& reading);

  const std::vector<Route>& routes() const { return routes_; }
  Collection& collection() { return collection_; }

  server::Response answer(const Route& route, const jobs::Options::Values& values,
                          const server::Checkpoint& checkpoint);
  /// What to tell a client of whatever that threw.
  server::Refusal refusal_for(const std::exception& reason) const;

 private:
  server::Response work_out(const Route& route, jobs::Options::Values values,
                            const Snapshot& snapshot, const server::Checkpoint& checkpoint);

  unsigned threads_;
  std::vector<Route> routes_;
  Scorers scorers_;
  std::optional<std::string> topics_path_;
  Collection collection_;
};

inline constexpr Flag kTimeLimitFlag{
    .name = "--time-limit",
    .value = "SECONDS",
    .help = "Give up on a request that has no answer after this long. The default is 30."};

std::chrono::microseconds time_limit(const jobs::Options& call);

}  // namespace plaudit::cli
