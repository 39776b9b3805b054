#include "index/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/messages.h"
#include "index/memory.h"
#include "index/stored_topics.h"
#include "plaudit/error.h"

namespace plaudit {

IndexReader::IndexReader(const index::Folder& folder, index::Checksums checksums)
    : name_{folder.path(), folder.is_users_own()},
      real_path_(folder.real_path()),
      manifest_path_(folder.path_of(index::kManifestName)),
      memory_(std::make_unique<index::Memory>()) {
  index::require_manifest(folder);
  read_manifest(folder, checksums);
  while (true) {
    try {
      open_files(folder, checksums);
      return;
    } catch (const Error&) {
      // A writer may have replaced the manifest, and removed a file, since it was read.
      const index::Bytes before = std::exchange(manifest_buffer_, {});
      read_manifest(folder, checksums);
      if (manifest_buffer_ == before) throw;
    }
  }
}

void IndexReader::open_files(const index::Folder& folder, index::Checksums checksums) {
  segments_.clear();
  erasures_file_.reset();
  for (const index::SegmentInfo& info : manifest_.segments) {
    segments_.push_back(std::make_unique<index::Segment>(folder, info, manifest_, checksums));
  }
  if (const std::optional<index::ErasuresFile>& file = manifest_.erasures_file) {
    erasures_file_ = std::make_unique<index::ExtentReader>(
        folder, index::erasures_name(file->number), checksums);
    if (erasures_file_->seal() != file->checksum) {
      index::throw_damaged(erasures_file_->path(), "a checksum does not match");
    }
  }
}

IndexReader::~IndexReader() = default;

const index::Schema& IndexReader::schema() const {
  if (manifest_.schema) return *manifest_.schema;
  throw name_.lacks(
      "has format version 1, which keeps only each entity's words and can only rank them all", "",
      "makes an index that keeps the reviews");
}

void IndexReader::require_text() const {
  if (schema().keeps_text) return;
  throw name_.lacks(fmt::format("was built with {}, and this needs the text", option("no-text")),
                    "run ", "again without that");
}

bool IndexReader::has_findings() const {
  return manifest_.schema && std::ranges::all_of(segments_, &index::Segment::has_usable_findings);
}

std::string IndexReader::require_findings() const {
  if (!schema().keeps_text && !has_findings()) {
    throw name_.lacks(fmt::format("was built with {} before there was a reader, so it can only "
                                  "rank by a word list",
                                  option("no-text")),
                      "", "makes one that the reader has read");
  }
  const auto is_current = [](const auto& segment) { return is_up_to_date(*segment); };
  if (std::ranges::all_of(segments_, is_current)) return "";
  const bool keeps_text = schema().keeps_text;
  const std::string cause =
      keeps_text ? " was written by another release, which makes questions slower"
                 : " has no text, so its approvals and languages are those of another release";
  if (!name_.is_users_own) return path() + cause;
  return fmt::format("{}{}; 'plaudit index {} {}' mends that", path(), cause,
                     keeps_text ? "upgrade" : "build FILE... -o", path());
}

std::vector<std::string> IndexReader::column_names() const { return schema().kept_names(); }

bool IndexReader::is_current() const {
  const std::unique_ptr<index::Folder> folder = index::disk_folder(real_path_, path());
  if (!folder->open(index::kManifestName)) return false;
  const index::ExtentReader file(*folder, index::kManifestName, index::Checksums::kVerify);
  return file.size() == manifest_size_ && file.seal() == manifest_seal_;
}

void IndexReader::read_manifest(const index::Folder& folder, index::Checksums checksums) {
  const index::ExtentReader file(folder, index::kManifestName, checksums);
  manifest_size_ = file.size();
  manifest_ = index::Manifest::read(file, manifest_buffer_);
  manifest_seal_ = file.seal();
}

std::uint64_t IndexReader::segment_bytes() const {
  std::uint64_t bytes = 0;
  for (const auto& segment : segments_) bytes += segment->file().size();
  return bytes;
}

IndexSummary IndexReader::summary() const {
  IndexSummary summary{
      .format_version = manifest_.format_version,
      .word_rules_version = manifest_.word_rules,
      .segments = segments_.size(),
      .bytes = manifest_size_ + segment_bytes() + (erasures_file_ ? erasures_file_->size() : 0)};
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

void IndexReader::hide_rows(std::span<const std::uint8_t> is_shown) {
  const auto numbers = std::make_shared<std::vector<std::uint64_t>>(is_shown.size());
  for (std::uint64_t row = 0, count = 0; row < is_shown.size(); ++row) {
    if (is_shown[row] != 0) (*numbers)[row] = ++count;
  }
  for (index::InputInfo& input : manifest_.inputs) input.reviews = 0;
  for (index::EntityInfo& entity : manifest_.entities) entity = {entity.id};

  index::PageReader reader;
  for (const auto& segment : segments_) {
    std::vector<std::int32_t> dead;
    for (const index::Page& page : segment->pages()) {
      reader.open(*segment, page);
      for (std::uint32_t place = 0; place < page.size; ++place) {
        if (is_shown[reader.row(place)] == 0) {
          dead.push_back(static_cast<std::int32_t>(page.first_review + place));
          continue;
        }
        index::EntityInfo& entity = manifest_.entities[reader.heads().entities[place]];
        ++entity.reviews;
        entity.words += reader.heads().word_counts[place];
        ++manifest_.inputs[page.input].reviews;
      }
    }
    segment->narrow(std::move(dead), numbers);
  }
  for (index::EntityInfo& entity : manifest_.entities) {
    if (entity.reviews == 0) entity.id = {};
  }
}

std::vector<std::size_t> IndexReader::hide_columns(std::vector<std::size_t> shown) {
  index::Schema narrow = schema();
  if (narrow.id.place) shown.push_back(*narrow.id.place);
  for (const index::Schema::Field& text : narrow.texts) {
    if (text.place) shown.push_back(*text.place);
  }
  std::ranges::sort(shown);
  shown.erase(std::unique(shown.begin(), shown.end()), shown.end());

  narrow.header.clear();
  for (const std::size_t place : shown) narrow.header.push_back(schema().header[place]);
  const auto move_up = [&](index::Schema::Field& field) {
    const auto found = std::find(shown.begin(), shown.end(), field.place);
    field = {};
    if (found != shown.end()) field.place = found - shown.begin();
  };
  move_up(narrow.id);
  std::ranges::for_each(narrow.texts, move_up);
  std::ranges::for_each(narrow.cells, move_up);
  manifest_.schema = std::move(narrow);
  // A path can hold a cell, as in user=anna/part-0.csv.
  for (index::InputInfo& input : manifest_.inputs) input.name = "an input";
  return shown;
}

}  // namespace plaudit
