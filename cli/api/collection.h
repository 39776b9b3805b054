#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "api/snapshot.h"
#include "invocation.h"
#include "plaudit/error.h"
#include "server/service.h"

namespace plaudit::cli {

/// The served reviews: an index that others may write to, or a temporary one of some files.
class Collection {
 public:
  /// Builds the temporary index, if there is to be one.
  Collection(Invocation& serve, const RunOptions& run);

  /// With every write that has ended. Throws a Refusal if the index can no longer be served. After
  /// a write the selection is made again, and `checkpoint` can stop that, or the wait for it.
  std::shared_ptr<const Snapshot> snapshot(const server::Checkpoint& checkpoint = {});
  /// Whether it could be, a second ago at most. It never waits.
  bool is_ready() const { return is_ready_; }

  /// What to tell a client.
  server::Refusal refusal_for(const Error& error) const;

 private:
  std::shared_ptr<const Snapshot> open(const std::string& path, const RunOptions& run) const;
  std::shared_ptr<const Snapshot> current(const server::Checkpoint& checkpoint);
  void watch(const std::stop_token& stop, Console& console);

  Standing standing_;
  unsigned threads_;
  std::string path_;  // Empty for a temporary index.
  std::atomic<bool> is_ready_ = true;
  std::timed_mutex mutex_;
  std::shared_ptr<const Snapshot> snapshot_;
  std::jthread watcher_;
};

}  // namespace plaudit::cli
