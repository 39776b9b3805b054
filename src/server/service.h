// What passes between the HTTP server, which knows nothing of reviews, and the service that it
// runs.
#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace plaudit::server {

enum class Status {
  kOk = 200,
  kBadRequest = 400,
  kUnauthorized = 401,
  kForbidden = 403,
  kNotFound = 404,
  kWrongMethod = 405,
  kConflict = 409,
  kBodyTooLarge = 413,
  kUrlTooLong = 414,
  kHeadTooLarge = 431,
  kClientLeft = 499,  ///< For the log, as in nginx.
  kFailed = 500,
  kNotImplemented = 501,
  kUnavailable = 503,
  kWrongVersion = 505,
};

/// The views are valid during Service::receive().
struct Request {
  std::string_view method;  ///< HEAD arrives as GET.
  std::string_view path;
  std::string_view query;                ///< After the "?", still encoded.
  std::optional<std::string_view> host;  ///< Without the port. HTTP/1.0 need not name one.
  std::string_view authorization;
  std::string_view body;
};

struct Response {
  Status status = Status::kOk;
  std::string_view type = "application/json";
  std::string body;
  std::vector<std::pair<std::string_view, std::string>> headers;
};

/// Why a request gets no answer.
class Refusal : public std::runtime_error {
 public:
  Refusal(Status status, const std::string& message)
      : std::runtime_error(message), status_(status) {}

  Status status() const { return status_; }

 private:
  Status status_;
};

/// Throws a Refusal if the request is out of time, or its client has gone. It costs only a look at
/// the clock. The client gets its 503 on time in any case: this is what frees the thread.
using Checkpoint = std::function<void()>;

/// A response, or the work that makes one. Work waits its turn for a thread of its own, and may
/// outlast the request, so it must own what it uses of that.
struct Reply {
  Response response;
  std::function<Response(const Checkpoint&)> work;
};

class Service {
 public:
  virtual ~Service() = default;

  /// Runs on the one thread that tends all connections, so it must be quick.
  virtual Reply receive(const Request& request) = 0;
  /// The response to what receive(), the work or the server threw. Runs on any thread.
  virtual Response refuse(const std::exception& reason) const = 0;
};

}  // namespace plaudit::server
