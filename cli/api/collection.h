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

  /// With every write that has ended. Throws a Refusal if the index can no longer be opened.
  std::shared_ptr<const Snapshot> snapshot();
  /// Whether it could be, a second ago at most. It never waits.
  bool is_ready() const { return is_ready_; }

  /// What to tell a client, who has no use for the index's path.
  server::Refusal refusal_for(const Error& error) const;

 private:
  void watch(const std::stop_token& stop);

  Standing standing_;
  std::string path_;
  bool is_temporary_ = false;
  std::atomic<bool> is_ready_ = true;
  std::mutex mutex_;
  std::shared_ptr<const Snapshot> snapshot_;
  std::jthread watcher_;
};

}  // namespace plaudit::cli
