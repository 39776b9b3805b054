#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>

#include "server/service.h"

namespace plaudit::server {

struct ServerOptions {
  std::string host;  ///< An IP address, or "localhost".
  std::uint16_t port = 0;
  unsigned workers = 1;
  /// From a request's arrival until its work is done.
  std::chrono::microseconds time_limit{};
  bool logs = true;
};

/// While one exists, SIGTERM, SIGINT and SIGHUP ask it to stop. A second signal ends the process.
class HttpServer {
 public:
  /// Takes the port, but refuses connections until listen().
  explicit HttpServer(const ServerOptions& options);
  ~HttpServer();

  /// For use before run(), while the service is being made ready.
  bool is_asked_to_stop();

  /// Returns the URL.
  std::string listen();
  /// Returns once it has been asked to stop, and has answered the requests that it had.
  void run(Service& service);

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace plaudit::server
