#include "api/collection.h"

#include <fmt/format.h>

#include <chrono>
#include <condition_variable>
#include <filesystem>

#include "api/parameters.h"
#include "api/temporary_index.h"
#include "engine/scan.h"
#include "index/reader.h"
#include "input/source.h"
#include "input_flags.h"

namespace plaudit::cli {
namespace {

std::string short_name(const std::vector<std::string>& paths) {
  std::filesystem::path path = std::filesystem::absolute(paths.front()).lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  const std::string first = paths.front() == "-" ? "standard input" : path.filename().string();
  return paths.size() == 1 ? first : fmt::format("{} and {} more", first, paths.size() - 1);
}

}  // namespace

Collection::Collection(Invocation& serve, const RunOptions& run)
    : standing_{short_name(serve.input_paths()), jobs::selection_of(serve, open_entities(serve))} {
  const std::optional<Reviews> entities = standing_.selection.entities;
  if (entities && !entities->source().can_reread()) {
    throw Error(jobs::kEntitiesFlag.option() + " must be a file, since requests read it again");
  }
  const Reviews given = open_reviews(serve);
  standing_.entities = entity_table(given, run);
  is_temporary_ = IndexReader::of(given) == nullptr;
  const Index index = is_temporary_ ? temporary_index(serve, run) : Index(serve.operands().front());
  path_ = index.reader().path();
  snapshot_ = std::make_shared<Snapshot>(index, standing_);
  if (is_temporary_) {
    standing_.selection = {.entities = entities};  // It holds only the selected reviews.
  } else {
    if (serve.has(kKeepFlag)) throw Error("--keep is for files: an index serves all that it keeps");
    watcher_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
  }
}

std::shared_ptr<const Snapshot> Collection::snapshot() {
  const std::lock_guard lock(mutex_);
  try {
    if (!is_temporary_ && !(snapshot_ && snapshot_->index().reader().is_current())) {
      snapshot_ = std::make_shared<Snapshot>(Index(path_), standing_);
    }
  } catch (const Error& error) {
    snapshot_.reset();
    is_ready_ = false;
    throw server::Refusal(server::Status::kUnavailable, refusal_for(error).what());
  }
  is_ready_ = true;
  return snapshot_;
}

/// An old snapshot holds its files open, and so keeps removed text on the disk.
void Collection::watch(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any never;
  while (
      !never.wait_for(lock, stop, std::chrono::seconds(1), [&] { return stop.stop_requested(); })) {
    try {
      snapshot();
    } catch (const std::exception&) {
      continue;  // Requests are told why.
    }
  }
}

server::Refusal Collection::refusal_for(const Error& error) const {
  const std::string advice = "index build FILE... -o " + path_;
  // Advice to run a command names that command's flags.
  std::string message = error.what();
  if (message.find(advice) == message.npos) message = error.message(as_parameter);
  const bool is_damage = message.starts_with(path_ + '/');
  if (is_damage || message.starts_with(path_ + ' ') || message.starts_with(path_ + ':')) {
    message.replace(0, path_.size(), standing_.name);
  }
  if (const std::size_t at = message.find(advice); at != message.npos) {
    message.replace(at, advice.size(),
                    is_temporary_ ? "serve FILE..." : "index build FILE... -o INDEX");
  }
  const bool is_ours = is_damage || error.kind() == Error::Kind::kSystem;
  return {is_ours ? server::Status::kFailed : server::Status::kBadRequest, message};
}

}  // namespace plaudit::cli
