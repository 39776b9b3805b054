#include "api/api.h"

#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "api/notes.h"
#include "api/openapi.h"
#include "api/screen_route.h"
#include "base/messages.h"
#include "jobs/terms.h"
#include "server/bounds.h"
#include "server/page_files.h"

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

class Body final : public display::TextOutput {
 public:
  Body(Response& response, const server::Checkpoint& checkpoint)
      : bytes_(response.body), checkpoint_(checkpoint) {}

  void write(std::string_view bytes) override {
    checkpoint_();
    if (bytes_.size() + bytes.size() > server::kMostResponseBytes) {
      throw option_error(fmt::format("an answer has at most {} bytes; ask for fewer rows",
                                     server::kMostResponseBytes));
    }
    bytes_ += bytes;
  }

 private:
  std::string& bytes_;
  const server::Checkpoint& checkpoint_;
};

}  // namespace

Api::Api(const Parts& parts) : parts_(parts), routes_(job_routes()) {
  routes_.insert(routes_.end(), {reviews_route(), data_route(), entities_route()});
  description_ = describe_api(routes_, !parts.access.token.empty());
}

server::Reply Api::receive(const server::Request& request) {
  parts_.access.check_host(request);
  if (request.path != "/health") parts_.access.check_token(request);
  if (request.path == "/api/screen") return screen(request);

  const auto route =
      request.path.starts_with(kApiFolder)
          ? std::ranges::find(routes_, request.path.substr(kApiFolder.size()), &Route::name)
          : routes_.end();
  if (route == routes_.end()) {
    Response response = answer_without_work(request);
    return {request.method == "GET" ? std::move(response) : wrong_method("GET, HEAD")};
  }
  if (request.method != "GET") return {wrong_method("GET, HEAD")};
  return {.work = [this, route, values = parse_parameters(request.query, route->parameters)](
                      const server::Checkpoint& checkpoint) {
    return answer(*route, values, checkpoint);
  }};
}

Response Api::answer_without_work(const server::Request& request) const {
  if (request.path == "/health") {
    if (!parts_.collection.is_ready()) {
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
  parse_parameters(request.query, {});
  if (!parts_.gate) {
    throw Refusal(Status::kConflict,
                  "this server has no policy to screen by: start it with --ban, --ban-list or "
                  "--detect, as in --ban-list profanity");
  }
  const jobs::Gate& gate = *parts_.gate;
  if (request.body.size() <= kMostBytesAtOnce) return {{.body = screen_body(gate, request.body)}};
  return {.work = [&gate, body = std::string(request.body)](const server::Checkpoint&) {
    return Response{.body = screen_body(gate, body)};
  }};
}

Response Api::answer(const Route& route, const jobs::Options::Values& values,
                     const server::Checkpoint& checkpoint) const {
  // No value holds a NUL.
  std::string question = route.name;
  for (const auto& [name, given] : values) {
    for (const std::string& value : given) question += fmt::format("{}{}={}", '\0', name, value);
  }
  const std::shared_ptr<const Snapshot> snapshot = parts_.collection.snapshot(checkpoint);
  if (std::optional<Response> known = snapshot->answers().find(question)) return std::move(*known);
  Response response = work_out(route, values, *snapshot, checkpoint);
  snapshot->answers().keep(question, response);
  return response;
}

Response Api::work_out(const Route& route, jobs::Options::Values values, const Snapshot& snapshot,
                       const server::Checkpoint& checkpoint) const {
  Response response;
  Notes notes;
  Body body(response, checkpoint);
  const RunOptions run{.threads = parts_.threads,
                       .on_note = [&](NoteKind, const Note& said) { notes.add(said); },
                       .on_progress = [&](const Progress&) { checkpoint(); }};
  if (parts_.topics_path) values[std::string(jobs::kTopicsFlag.name)] = {*parts_.topics_path};
  const jobs::Options call(std::move(values));
  route.answer({call, snapshot, snapshot.selected(call), parts_.scorers.of(call, run), run, body,
                [&] { return notes.all(); }});
  notes.attach_to(response);
  const auto format = call.choice<AnswerFormat>(kAnswerFormatFlag);
  if (format == AnswerFormat::kFull) response.type = kFullAnswerType;
  if (format == AnswerFormat::kCsv) {
    response.type = "text/csv; charset=utf-8";
    response.headers.emplace_back("Content-Disposition",
                                  fmt::format("attachment; filename=\"{}.csv\"", route.name));
  }
  return response;
}

Response Api::refuse(const std::exception& reason) const {
  if (const auto* refusal = dynamic_cast<const Refusal*>(&reason)) {
    return error_response(refusal->status(), refusal->what());
  }
  if (const auto* error = dynamic_cast<const Error*>(&reason)) {
    return refuse(parts_.collection.refusal_for(*error));
  }
  if (dynamic_cast<const std::bad_alloc*>(&reason) != nullptr) {
    return error_response(Status::kUnavailable, "the server is out of memory");
  }
  return error_response(Status::kFailed, reason.what());
}

}  // namespace plaudit::cli
