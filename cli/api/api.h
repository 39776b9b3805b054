#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/collection.h"
#include "api/route.h"
#include "api/scorers.h"
#include "jobs/gate.h"
#include "server/access.h"
#include "server/service.h"

namespace plaudit::cli {

/// Sends each request to its route.
class Api final : public server::Service {
 public:
  struct Parts {
    const server::Access& access;
    Collection& collection;
    Scorers& scorers;
    const std::optional<jobs::Gate>& gate;
    std::optional<std::string> topics_path;
    unsigned threads;  ///< For each job.
  };

  explicit Api(const Parts& parts);

  server::Reply receive(const server::Request& request) override;
  server::Response refuse(const std::exception& reason) const override;

 private:
  server::Response answer_without_work(const server::Request& request) const;
  server::Reply screen(const server::Request& request) const;
  server::Response answer(const Route& route, const jobs::Options::Values& values,
                          const server::Checkpoint& checkpoint) const;
  server::Response work_out(const Route& route, jobs::Options::Values values,
                            const Snapshot& snapshot, const server::Checkpoint& checkpoint) const;

  Parts parts_;
  std::vector<Route> routes_;
  std::string description_;
};

}  // namespace plaudit::cli
