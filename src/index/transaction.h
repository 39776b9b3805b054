#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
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

  const Folder& folder() const { return folder_; }

  /// Frees the space that a writer that crashed has left, given what the manifest names.
  void remove_leftovers(const Manifest& manifest);

  /// Safe to call from several threads.
  SegmentInfo write_segment(SegmentBuilder& builder);
  ErasuresFile write_erasures(ByteSpan sealed);

  /// Whether it is an error, and not just a warning, if old files cannot be removed.
  enum class Cleanup { kWanted, kNeeded };
  void commit(const Manifest& manifest, Cleanup cleanup, const RunOptions& run);

 private:
  void remove_all_but(const Manifest& manifest);
  /// The number of a new file, which is removed again if there is no commit.
  std::uint64_t claim(std::string (*name_of)(std::uint64_t));

  Folder& folder_;
  std::unique_ptr<Folder::Lock> lock_;
  std::mutex mutex_;
  std::uint64_t last_number_ = 0;
  std::vector<std::string> uncommitted_;
};

}  // namespace plaudit::index
