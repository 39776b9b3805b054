#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "index/folder.h"
#include "index/manifest.h"
#include "index/segment_builder.h"
#include "plaudit/run.h"

namespace plaudit::index {

/// One change to an index, under the writer's lock. New segments mean nothing until commit()
/// renames a manifest into place, and no file is removed while a manifest that could come back
/// names it.
class Transaction {
 public:
  /// Throws if there is another writer, or if the folder holds files but no index.
  explicit Transaction(Folder& folder);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  /// Without a commit, removes what was written.
  ~Transaction();

  /// Frees the space that a writer that crashed has left, given what the manifest names.
  void remove_leftovers(std::span<const SegmentInfo> named);

  /// Safe to call from several threads.
  SegmentInfo write_segment(SegmentBuilder& builder);

  /// Whether it is an error, and not just a warning, if old files cannot be removed.
  enum class Erasure { kWanted, kNeeded };
  void commit(const Manifest& manifest, Erasure erasure, const RunOptions& run);

 private:
  void remove_all_but(std::span<const SegmentInfo> named);

  Folder& folder_;
  std::unique_ptr<Folder::Lock> lock_;
  std::mutex mutex_;
  std::uint64_t last_number_ = 0;
  std::vector<std::string> uncommitted_;
};

}  // namespace plaudit::index
