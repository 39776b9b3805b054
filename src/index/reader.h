#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "index/folder.h"
#include "index/manifest.h"
#include "index/segment.h"
#include "plaudit/index.h"

namespace plaudit {

namespace index {
class Memory;
}

/// One state of an index: its manifest, and every segment that this names, held open.
class IndexReader {
 public:
  explicit IndexReader(const index::Folder& folder,
                       index::Checksums checksums = index::Checksums::kVerify);
  IndexReader(const IndexReader&) = delete;
  IndexReader& operator=(const IndexReader&) = delete;
  ~IndexReader();

  const index::IndexName& name() const { return name_; }
  /// These two are as messages give them.
  const std::string& path() const { return name_.text; }
  const std::string& manifest_path() const { return manifest_path_; }
  const index::Manifest& manifest() const { return manifest_; }
  /// With those that have lost all their reviews.
  std::uint32_t entity_count() const { return manifest_.entities.size(); }
  const std::vector<std::unique_ptr<index::Segment>>& segments() const { return segments_; }

  /// Null if nothing has been erased.
  const index::ExtentReader* erasures_file() const { return erasures_file_.get(); }

  /// These throw, with advice, if the index does not hold that.
  const index::Schema& schema() const;
  void require_text() const;

  /// Whether every review comes with a ReviewFinding.
  bool has_findings() const;
  /// For a job that asks the reader. Throws if there are neither findings nor text. Returns a note
  /// if some are missing or of another reader, and otherwise nothing.
  std::string require_findings() const;

  /// The columns that it keeps beside the id and the text: any date, rating and key, and the rest.
  std::vector<std::string> column_names() const;
  /// Whether the folder on disk is still in this state.
  bool is_current() const;

  // These are for a reader that has yet to be shared, and change no file. A hidden review is as
  // dead as one that was replaced, and a hidden column is not in the header, so no job, note or
  // error has to know of them. Tested in tests/cli/test_serve_hiding.py.

  /// Leaves only the live rows for which `is_shown` is not 0, and numbers them 1, 2, 3...
  void hide_rows(std::span<const std::uint8_t> is_shown);
  /// Leaves only the id, the texts and the columns at these places of the header. Returns the
  /// old place of each column that is left.
  std::vector<std::size_t> hide_columns(std::vector<std::size_t> shown);

  IndexSummary summary() const;

  /// What earlier questions found out. Threads may share it.
  index::Memory& memory() const { return *memory_; }

  std::uint64_t segment_bytes() const;

 private:
  void read_manifest(const index::Folder& folder, index::Checksums checksums);
  void open_files(const index::Folder& folder, index::Checksums checksums);

  index::IndexName name_;
  std::string real_path_;
  std::string manifest_path_;
  std::uint64_t manifest_size_ = 0;
  std::uint32_t manifest_seal_ = 0;
  index::Bytes manifest_buffer_;
  index::Manifest manifest_;
  std::vector<std::unique_ptr<index::Segment>> segments_;
  std::unique_ptr<index::ExtentReader> erasures_file_;
  std::unique_ptr<index::Memory> memory_;
};

}  // namespace plaudit
