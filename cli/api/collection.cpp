#include "api/collection.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <chrono>
#include <condition_variable>
#include <filesystem>

#include "api/parameters.h"
#include "base/temporary_file.h"
#include "browse/harmless_columns.h"
#include "engine/scan.h"
#include "input/source.h"
#include "input_flags.h"
#include "select/filter.h"

namespace plaudit::cli {
namespace {

std::string short_name(const std::vector<std::string>& paths) {
  std::filesystem::path path = std::filesystem::absolute(paths.front()).lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  const std::string first = paths.front() == "-" ? "standard input" : path.filename().string();
  return paths.size() == 1 ? first : fmt::format("{} and {} more", first, paths.size() - 1);
}

Standing standing_of(const Invocation& serve, const Reviews& given, const RunOptions& run) {
  Standing standing{.name = short_name(serve.input_paths()),
                    .selection = given.source().filter()->given(),
                    .hides_rows = has_selection(given),
                    .hides_suspects = serve.has(jobs::kWithoutSuspectsFlag),
                    .kept = serve.texts(kKeepFlag)};
  if (!standing.selection.entities) return standing;
  std::vector<std::string> served = harmless_entity_columns();
  served.insert(served.end(), standing.kept.begin(), standing.kept.end());
  served.push_back(standing.selection.date_column);
  // A number means a column of the reviews.
  std::erase_if(served,
                [](const std::string& word) { return word.empty() || column_number(word); });
  const std::shared_ptr<const EntityTable> table = entity_table(given, run, served);
  standing.entities = std::make_shared<EntityTable>(table->only(table->asked));
  standing.served_entities = std::make_shared<EntityTable>(table->only(served));
  return standing;
}

/// The selected reviews of the files, with the columns that a temporary index is to keep.
Reviews reviews_to_index(const Invocation& serve, const Reviews& given, const Standing& standing,
                         const RunOptions& run) {
  InputOptions options = given.source().options();
  options.keep_columns.clear();
  std::vector<std::string> found;
  if (given.source().can_reread()) {
    std::vector<std::string> names = harmless_review_columns();
    names.insert(names.end(), standing.kept.begin(), standing.kept.end());
    found = columns_in_every_file(Reviews::from_files(serve.input_paths(), options), names, run);
  }
  for (const std::string& word : standing.kept) {
    const bool is_of_entities = standing.served_entities && standing.served_entities->column(word);
    if (!is_of_entities || is_among(found, word)) options.keep_columns.push_back(word);
  }
  for (const std::string& name : found) {
    if (is_among(harmless_review_columns(), name) && !is_among(options.keep_columns, name)) {
      options.keep_columns.push_back(name);
    }
  }
  return select_with_table(Reviews::from_files(serve.input_paths(), std::move(options)),
                           standing.selection, standing.entities);
}

/// A request's notes do not say where the index is, nor what only its keeper can do.
void advise_upgrade(const IndexReader& index, Console& console) {
  if (!index.manifest().keeps_text()) return;
  if (const std::string advice = index.require_findings(); !advice.empty()) console.warn(advice);
}

}  // namespace

Collection::Collection(Invocation& serve, const RunOptions& run) : threads_(run.threads) {
  const Reviews given = open_reviews(serve);
  standing_ = standing_of(serve, given, run);
  if (Index::is_index(serve.input_paths().front())) {
    path_ = serve.input_paths().front();
    snapshot_ = open(path_, run);
    advise_upgrade(Index(path_).reader(), serve.console());
    watcher_ = std::jthread(
        [this, &console = serve.console()](const std::stop_token& stop) { watch(stop, console); });
  } else {
    // The open files outlast their folder, so their room is freed however the process ends.
    const TemporaryFolder folder;
    Index::build(folder.path(), reviews_to_index(serve, given, standing_, run),
                 {.allow_repeats = true}, run);
    // It holds only the selected reviews, and not the columns that they were selected by.
    standing_.selection = {.date_column = standing_.selection.date_column,
                           .date_order = standing_.selection.date_order,
                           .decimal_mark = standing_.selection.decimal_mark};
    standing_.entities.reset();
    snapshot_ = open(folder.path(), run);
  }
  if (const std::vector<std::string>& columns = snapshot_->kept_columns(); !columns.empty()) {
    serve.console().note(fmt::format(R"(also serving "{}"; --keep adds other columns)",
                                     fmt::join(columns, R"(", ")")));
  }
}

std::shared_ptr<const Snapshot> Collection::open(const std::string& path,
                                                 const RunOptions& run) const {
  return std::make_shared<Snapshot>(
      std::make_shared<IndexReader>(*index::disk_folder(path, standing_.name)), standing_, run);
}

std::shared_ptr<const Snapshot> Collection::current(const server::Checkpoint& checkpoint) {
  RunOptions run{.threads = threads_};
  if (checkpoint) run.on_progress = [&](const Progress&) { checkpoint(); };
  const std::unique_lock lock = lock_in_time(mutex_, run);
  try {
    if (!path_.empty() && !(snapshot_ && snapshot_->is_current())) {
      snapshot_.reset();
      snapshot_ = open(path_, run);
    }
  } catch (const Error&) {
    snapshot_.reset();
    is_ready_ = false;
    throw;
  }
  is_ready_ = true;
  return snapshot_;
}

std::shared_ptr<const Snapshot> Collection::snapshot(const server::Checkpoint& checkpoint) try {
  return current(checkpoint);
} catch (const Error&) {
  // The cause may quote a hidden row or column.
  throw server::Refusal(server::Status::kUnavailable,
                        "the index cannot be opened; the server's log says why");
}

/// An old snapshot holds its files open, and so keeps removed text on the disk.
void Collection::watch(const std::stop_token& stop, Console& console) {
  const auto is_stopping = [&] { return stop.stop_requested(); };
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any never;
  std::string last_cause;
  while (!never.wait_for(lock, stop, std::chrono::seconds(1), is_stopping)) {
    std::string cause;
    try {
      current([&] {
        if (is_stopping()) throw server::Refusal(server::Status::kUnavailable, "stopping");
      });
    } catch (const std::exception& failure) {
      cause = failure.what();
    }
    if (!cause.empty() && cause != last_cause && !is_stopping()) console.warn(cause);
    last_cause = cause;
  }
}

server::Refusal Collection::refusal_for(const Error& error) const {
  const bool is_ours = error.kind() == Error::Kind::kDamage || error.kind() == Error::Kind::kSystem;
  return {is_ours ? server::Status::kFailed : server::Status::kBadRequest,
          error.message(as_parameter)};
}

}  // namespace plaudit::cli
