#include "api/answerer.h"

#include <fmt/format.h>

#include <new>

#include "api/notes.h"
#include "base/messages.h"
#include "common_flags.h"
#include "input_flags.h"
#include "jobs/terms.h"
#include "opinion/things.h"
#include "server/bounds.h"

namespace plaudit::cli {
namespace {

constexpr Flag kServedColumn{
    .name = kKeepFlag.name,
    .value = "COLUMN",
    .help =
        "Serve this column too. Otherwise only the id, text, date, rating and name are served, and "
        "a few harmless columns such as the trip type or version.",
    .repeatable = true};

class Body final : public display::TextOutput {
 public:
  Body(server::Response& response, const server::Checkpoint& checkpoint)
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

std::optional<std::string> checked_topics_path(const Invocation& call, const RunOptions& run) {
  std::optional<std::string> path = call.text(jobs::kTopicsFlag);
  own_topic_table(path.value_or(""), run);
  return path;
}

}  // namespace

std::vector<FlagGroup> Answerer::flags() {
  FlagGroup terms = jobs::term_flags();
  terms.flags.push_back(&jobs::kTopicsFlag);
  return {{"Answers", {&kServedColumn, &kTimeLimitFlag}}, terms, selection_flags(), input_flags()};
}

Answerer::Answerer(Invocation& call, const RunOptions& reading)
    : threads_(reading.threads),
      routes_(job_routes()),
      scorers_(call, reading),
      topics_path_(checked_topics_path(call, reading)),
      collection_(call, reading) {
  routes_.insert(routes_.end(), {reviews_route(), brief_route(), data_route(), entities_route()});
}

server::Response Answerer::answer(const Route& route, const jobs::Options::Values& values,
                                  const server::Checkpoint& checkpoint) {
  // No value holds a NUL.
  std::string question = route.name;
  for (const auto& [name, given] : values) {
    for (const std::string& value : given) question += fmt::format("{}{}={}", '\0', name, value);
  }
  const std::shared_ptr<const Snapshot> snapshot = collection_.snapshot(checkpoint);
  if (auto known = snapshot->answers().find(question)) return std::move(*known);
  server::Response response = work_out(route, values, *snapshot, checkpoint);
  snapshot->answers().keep(question, response);
  return response;
}

server::Response Answerer::work_out(const Route& route, jobs::Options::Values values,
                                    const Snapshot& snapshot,
                                    const server::Checkpoint& checkpoint) {
  server::Response response;
  Notes notes;
  Body body(response, checkpoint);
  const RunOptions run{.threads = threads_,
                       .on_note = [&](NoteKind, const Note& said) { notes.add(said); },
                       .on_progress = [&](const Progress&) { checkpoint(); }};
  if (topics_path_) values[std::string(jobs::kTopicsFlag.name)] = {*topics_path_};
  const jobs::Options call(std::move(values));
  route.answer({call, snapshot, snapshot.selected(call), scorers_.of(call, run), run, body,
                [&] { return notes.all(); }});
  notes.attach_to(response);
  if (route.is_page) response.type = "text/html; charset=utf-8";
  const auto format = call.choice<AnswerFormat>(kAnswerFormatFlag);
  if (format == AnswerFormat::kFull) response.type = kFullAnswerType;
  if (format == AnswerFormat::kCsv) {
    response.type = "text/csv; charset=utf-8";
    response.headers.emplace_back("Content-Disposition",
                                  fmt::format("attachment; filename=\"{}.csv\"", route.name));
  }
  return response;
}

server::Refusal Answerer::refusal_for(const std::exception& reason) const {
  if (const auto* refusal = dynamic_cast<const server::Refusal*>(&reason)) return *refusal;
  if (const auto* error = dynamic_cast<const Error*>(&reason)) {
    return collection_.refusal_for(*error);
  }
  if (dynamic_cast<const std::bad_alloc*>(&reason) != nullptr) {
    return {server::Status::kUnavailable, "the server is out of memory"};
  }
  return {server::Status::kFailed, reason.what()};
}

std::chrono::microseconds time_limit(const jobs::Options& call) {
  constexpr Points kLongestLimit = Points::whole(86'400);
  const Points seconds = call.points(kTimeLimitFlag).value_or(Points::whole(30));
  if (seconds <= Points{} || seconds > kLongestLimit) {
    throw Error(fmt::format("{} must be above 0, and at most a day", kTimeLimitFlag.option()));
  }
  return std::chrono::microseconds(seconds.millionths);
}

}  // namespace plaudit::cli
