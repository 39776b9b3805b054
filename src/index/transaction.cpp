#include "index/transaction.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/messages.h"
#include "plaudit/error.h"

namespace plaudit::index {

Transaction::Transaction(Folder& folder) : folder_(folder), lock_(folder.try_lock()) {
  if (!lock_) {
    throw Error(Error::Kind::kSystem,
                fmt::format("{}: another writer is changing this index; try again when it is done",
                            folder.path()));
  }
  const std::vector<std::string> names = folder.list();
  if (!names.empty() && std::ranges::none_of(names, is_index_file)) {
    throw option_error(fmt::format(
        "{} holds files and is not an index; choose a new or empty folder", folder.path()));
  }
  for (const std::string& name : names) {
    last_number_ = std::max(last_number_, file_number(name).value_or(0));
  }
}

Transaction::~Transaction() {
  try {
    for (const std::string& name : uncommitted_) folder_.remove(name);
  } catch (const Error&) {
    return;  // The next writer removes them; the error that matters is already on its way.
  }
}

void Transaction::remove_leftovers(const Manifest& manifest) {
  folder_.sync();  // The last writer may have stopped before it made its manifest last.
  remove_all_but(manifest);
}

void Transaction::remove_all_but(const Manifest& manifest) {
  for (const std::string& name : folder_.list()) {
    const std::optional<std::uint64_t> number = file_number(name);
    if (number && !manifest.names_file(*number)) folder_.remove(name);
  }
}

std::uint64_t Transaction::claim(std::string (*name_of)(std::uint64_t)) {
  const std::lock_guard lock(mutex_);
  uncommitted_.push_back(name_of(++last_number_));
  return last_number_;
}

ErasuresFile Transaction::write_erasures(ByteSpan sealed) {
  const std::uint64_t number = claim(erasures_name);
  const std::unique_ptr<WritableFile> file = folder_.create(erasures_name(number));
  file->append(sealed);
  file->sync();
  return {number, checksum(sealed.first(sealed.size() - sizeof(std::uint32_t)))};
}

SegmentInfo Transaction::write_segment(SegmentBuilder& builder) {
  builder.end_page();
  SegmentInfo info{
      .number = claim(segment_name), .load = builder.load(), .reviews = builder.review_count()};
  ExtentWriter file(folder_.create(segment_name(info.number)));
  info.directory = builder.write(file);
  file.finish();
  return info;
}

void Transaction::commit(const Manifest& manifest, Cleanup cleanup, const RunOptions& run) {
  folder_.sync();
  uncommitted_.emplace_back(kNewManifestName);
  const std::unique_ptr<WritableFile> file = folder_.create(kNewManifestName);
  file->append(manifest.encode());
  file->sync();

  // From here either manifest may be the one that lasts, so the files of both must stay.
  uncommitted_.clear();
  folder_.rename(kNewManifestName, kManifestName);
  folder_.sync();

  try {
    remove_all_but(manifest);
    if (cleanup == Cleanup::kNeeded) folder_.sync();
  } catch (const Error& error) {
    if (cleanup == Cleanup::kNeeded) {
      throw Error(Error::Kind::kSystem,
                  fmt::format("the reviews have left the index, but old files may still hold them, "
                              "so remove them again, with {}: {}",
                              option("allow-unmatched"), error.what()));
    }
    note(run, NoteCode::kIndexUpkeep,
         fmt::format("the index is complete, but old files are left: {}", error.what()));
  }
}

}  // namespace plaudit::index
