#pragma once

#include <optional>
#include <string>

#include "api/answerer.h"
#include "jobs/gate.h"
#include "server/access.h"
#include "server/service.h"

namespace plaudit::cli {

/// Sends each request to its route.
class Api final : public server::Service {
 public:
  Api(const server::Access& access, Answerer& answerer, const std::optional<jobs::Gate>& gate);

  server::Reply receive(const server::Request& request) override;
  server::Response refuse(const std::exception& reason) const override;

 private:
  server::Response answer_without_work(const server::Request& request) const;
  server::Reply screen(const server::Request& request) const;

  const server::Access& access_;
  Answerer& answerer_;
  const std::optional<jobs::Gate>& gate_;
  std::string description_;
};

}  // namespace plaudit::cli
