#include "index/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/messages.h"
#include "index/memory.h"
#include "input/source.h"
#include "plaudit/error.h"

namespace plaudit {

IndexReader::IndexReader(const index::Folder& folder, index::Checksums checksums)
    : path_(folder.path()),
      manifest_path_(folder.path_of(index::kManifestName)),
      memory_(std::make_unique<index::Memory>()) {
  index::require_manifest(folder);
  read_manifest(folder, checksums);
  while (segments_.size() < manifest_.segments.size()) {
    try {
      segments_.push_back(std::make_unique<index::Segment>(
          folder, manifest_.segments[segments_.size()], manifest_, checksums));
    } catch (const Error&) {
      // A writer may have replaced the manifest, and removed this segment, since it was read.
      const index::Bytes before = std::exchange(manifest_buffer_, {});
      read_manifest(folder, checksums);
      if (manifest_buffer_ == before) throw;
      segments_.clear();
    }
  }
}

IndexReader::~IndexReader() = default;

const IndexReader* IndexReader::of(const Reviews& reviews) {
  return dynamic_cast<const IndexReader*>(reviews.source().shortcuts());
}

const index::Schema& IndexReader::schema() const {
  if (manifest_.schema) return *manifest_.schema;
  throw option_error(
      fmt::format("{} has format version 1, which keeps only each entity's words and can only rank "
                  "them all; {} makes an index that keeps the reviews",
                  path_, index::rebuild_command(path_)));
}

void IndexReader::require_text() const {
  if (schema().keeps_text) return;
  throw option_error(
      fmt::format("{} was built with {}, and this needs the text; run {} again without that", path_,
                  option("no-text"), index::rebuild_command(path_)));
}

std::vector<std::string> IndexReader::column_names() const { return schema().kept_names(); }

bool IndexReader::is_current() const {
  const std::unique_ptr<index::ReadableFile> file =
      index::disk_folder(path_)->open(index::kManifestName);
  // A manifest ends with its checksum.
  std::array<std::uint8_t, sizeof(std::uint32_t)> end{};
  const std::uint64_t offset = manifest_size_ - end.size();
  return file && file->size() == manifest_size_ && file->read(offset, end) == end.size() &&
         std::equal(end.begin(), end.end(), &manifest_buffer_[offset]);
}

void IndexReader::read_manifest(const index::Folder& folder, index::Checksums checksums) {
  const index::ExtentReader file(folder, index::kManifestName, checksums);
  manifest_size_ = file.size();
  manifest_ = index::Manifest::read(file, manifest_buffer_);
}

std::uint64_t IndexReader::segment_bytes() const {
  std::uint64_t bytes = 0;
  for (const auto& segment : segments_) bytes += segment->file().size();
  return bytes;
}

IndexSummary IndexReader::summary() const {
  IndexSummary summary{.format_version = manifest_.format_version(),
                       .word_rules_version = manifest_.word_rules,
                       .segments = segments_.size(),
                       .bytes = manifest_size_ + segment_bytes()};
  for (const index::EntityInfo& entity : manifest_.entities) {
    summary.entities += entity.reviews > 0 ? 1 : 0;
    summary.reviews += entity.reviews;
    summary.words += entity.words;
  }
  for (const index::InputInfo& input : manifest_.inputs) {
    summary.inputs.push_back({input.name, input.reviews});
  }
  return summary;
}

}  // namespace plaudit
