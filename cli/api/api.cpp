#include "api/api.h"

#include <algorithm>

#include "api/openapi.h"
#include "api/screen_route.h"
#include "server/page_files.h"
#include "server/url.h"

namespace plaudit::cli {
namespace {

using server::Refusal;
using server::Response;
using server::Status;

constexpr std::string_view kApiFolder = "/api/";

Response error_response(Status status, std::string_view message) {
  Response response{.status = status,
                    .body = display::Json::object({{"error", message}}).text() + '\n'};
  if (status == Status::kUnavailable) response.headers.emplace_back("Retry-After", "1");
  if (status == Status::kUnauthorized) {
    // This makes a browser ask for the token.
    response.headers.emplace_back("WWW-Authenticate", R"(Basic realm="Plaudit", charset="UTF-8")");
  }
  return response;
}

Response wrong_method(const std::string& allowed) {
  Response response = error_response(Status::kWrongMethod, "this route takes only " + allowed);
  response.headers.emplace_back("Allow", allowed);
  return response;
}

}  // namespace

Api::Api(const server::Access& access, Answerer& answerer, const std::optional<jobs::Gate>& gate)
    : access_(access),
      answerer_(answerer),
      gate_(gate),
      description_(describe_api(answerer.routes(), !access.token.empty())) {}

server::Reply Api::receive(const server::Request& request) {
  access_.check_host(request);
  if (request.path != "/health") access_.check_token(request);
  if (request.path == "/api/screen") return screen(request);

  const std::vector<Route>& routes = answerer_.routes();
  const auto route =
      request.path.starts_with(kApiFolder)
          ? std::ranges::find(routes, request.path.substr(kApiFolder.size()), &Route::name)
          : routes.end();
  if (route == routes.end()) {
    Response response = answer_without_work(request);
    return {request.method == "GET" ? std::move(response) : wrong_method("GET, HEAD")};
  }
  if (request.method != "GET") return {wrong_method("GET, HEAD")};
  return {
      .work = [this, route,
               values = parse_parameters(server::parse_query(request.query), route->parameters)](
                  const server::Checkpoint& checkpoint) {
        return answerer_.answer(*route, values, checkpoint);
      }};
}

Response Api::answer_without_work(const server::Request& request) const {
  if (request.path == "/health") {
    if (!answerer_.collection().is_ready()) {
      throw Refusal(Status::kUnavailable, "the index cannot be opened");
    }
    return {.body = "{\"status\":\"ready\"}\n"};
  }
  if (request.path == "/api/openapi.json") return {.body = description_};
  if (std::optional<Response> file = server::page_file(request.path)) return std::move(*file);
  throw Refusal(Status::kNotFound, "there is no such route; /api/openapi.json lists them");
}

server::Reply Api::screen(const server::Request& request) const {
  // A usual review takes less time to screen than to hand to a worker.
  constexpr std::size_t kMostBytesAtOnce = 8 << 10;
  if (request.method != "POST") return {wrong_method("POST")};
  parse_parameters(server::parse_query(request.query), {});
  if (!gate_) {
    throw Refusal(Status::kConflict,
                  "this server has no policy to screen by: start it with --ban, --ban-list or "
                  "--detect, as in --ban-list profanity");
  }
  const jobs::Gate& gate = *gate_;
  if (request.body.size() <= kMostBytesAtOnce) return {{.body = screen_body(gate, request.body)}};
  return {.work = [&gate, body = std::string(request.body)](const server::Checkpoint&) {
    return Response{.body = screen_body(gate, body)};
  }};
}

Response Api::refuse(const std::exception& reason) const {
  const Refusal refusal = answerer_.refusal_for(reason);
  return error_response(refusal.status(), refusal.what());
}

}  // namespace plaudit::cli
