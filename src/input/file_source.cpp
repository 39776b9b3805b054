#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "base/messages.h"
#include "base/temporary_file.h"
#include "input/arrow/arrow_feed.h"
#include "input/document.h"
#include "input/encoding.h"
#include "input/filename_ids.h"
#include "input/source.h"
#include "input/text_format.h"

namespace plaudit {
namespace {

namespace fs = std::filesystem;

struct InputFile {
  std::string path;
  bool in_folder = false;
  std::vector<Partition> partitions;
  fs::path folder;  ///< From the deepest one that holds all the files.
};

void list_folder(const fs::path& folder, std::vector<InputFile>& files) {
  std::vector<fs::directory_entry> entries(fs::directory_iterator(folder), {});
  std::sort(entries.begin(), entries.end());
  for (const fs::directory_entry& entry : entries) {
    refuse_table_log(entry.path().filename().native(), folder);
    if (is_side_file(entry.path().filename().native())) continue;
    if (!entry.is_directory()) {
      files.push_back({entry.path(), true});
    } else if (entry.is_symlink()) {
      throw Error(fmt::format("{}: a link to a folder is read only if it is named itself",
                              entry.path().native()));
    } else {
      list_folder(entry.path(), files);
    }
  }
}

/// The deepest folder that is, or holds, each of the paths.
fs::path common_folder(const std::vector<std::string>& paths) {
  std::optional<fs::path> common;
  for (const std::string& given : paths) {
    const fs::path path = fs::absolute(given).lexically_normal();
    const fs::path folder =
        fs::is_directory(path) && path.has_filename() ? path : path.parent_path();
    const fs::path so_far = common.value_or(folder);
    common.emplace();
    for (auto a = so_far.begin(), b = folder.begin();
         a != so_far.end() && b != folder.end() && *a == *b; ++a, ++b) {
      *common /= *a;
    }
  }
  return common.value_or("");
}

/// By path.
using PipeCopies = std::map<std::string, TemporaryFile>;

class FilesFeed final : public Feed {
 public:
  FilesFeed(const std::vector<std::string>& paths, const PipeCopies& copies, ReadContext& reading)
      : copies_(copies), reading_(reading) {
    try {
      for (const std::string& path : paths) add_path(path);
      const fs::path common = common_folder(paths);
      // Folders further up are only where the data happens to be kept.
      const fs::path above =
          std::ranges::all_of(files_, &InputFile::in_folder) ? common.parent_path() : common;
      bool all_regular = true;
      for (InputFile& file : files_) {
        const bool regular = file.path != "-" && fs::is_regular_file(file.path);
        if (regular) {
          stored_bytes_ += fs::file_size(file.path);
          file.partitions = partitions_in(
              fs::absolute(file.path).lexically_normal().parent_path().lexically_relative(above));
          warn_if_repeated(file.path);
        }
        all_regular = all_regular && regular;
        if (!reading.options.id_from_filename) continue;
        file.folder =
            fs::absolute(file.path).lexically_normal().parent_path().lexically_relative(common);
        ids_.list(file.folder, stem_of(file.path));
      }
      if (!all_regular) stored_bytes_ = 0;
    } catch (const fs::filesystem_error& error) {
      throw Error(Error::Kind::kSystem,
                  fmt::format("{}: {}", error.path1().native(), error.code().message()));
    }
  }

  std::unique_ptr<Morsel> next(Workspace& workspace) override {
    for (;;) {
      if (current_) {
        workspace.rows.set_origin(origin_);
        if (std::unique_ptr<Morsel> morsel = current_->next(workspace)) return morsel;
        current_.reset();
      }
      if (std::optional<Document> document = documents_ ? documents_->next() : std::nullopt) {
        origin_ = {origin_.number + 1, document->name};
        current_ = open(std::move(*document), files_[files_opened_ - 1]);
      } else if (files_opened_ < files_.size()) {
        const std::string& path = files_[files_opened_++].path;
        const auto copy = copies_.find(path);
        documents_.emplace(path, reading_.options.encoding, &reading_.monitor,
                           copy != copies_.end() ? copy->second.path() : "");
      } else {
        return nullptr;
      }
    }
  }

  std::uint64_t stored_bytes() const override { return stored_bytes_; }

 private:
  /// A missing file is reported now, not after the ones before it have been read.
  void add_path(const std::string& path) {
    if (path == "-" && reading_.options.id_from_filename) {
      throw option_error(option("id-from-filename") + ": standard input has no name");
    }
    std::error_code error;
    const fs::file_status status = path == "-" ? fs::file_status() : fs::status(path, error);
    if (error) throw fs::filesystem_error("", path, error);
    const std::size_t before = files_.size();
    if (fs::is_directory(status)) {
      list_folder(path, files_);
    } else {
      files_.push_back({path});
    }
    if (files_.size() == before) {
      throw Error(fmt::format("{}: the folder holds no data file", path));
    }
  }

  void warn_if_repeated(const std::string& path) {
    struct stat file {};
    if (stat(path.c_str(), &file) != 0 || ++times_named_[{file.st_dev, file.st_ino}] != 2) return;
    reading_.note(NoteCode::kDoubtful, path + " is given more than once, and counts each time");
  }

  std::unique_ptr<Feed> open(Document document, const InputFile& file) {
    document.partitions.insert(document.partitions.begin(), file.partitions.begin(),
                               file.partitions.end());
    const std::string name = document.name;
    if (reading_.options.id_from_filename) {
      document.stem = document.is_member ? ids_.id_of_member(document.folder, document.stem)
                                         : ids_.id_of(file.folder, document.stem);
    }
    if (reading_.options.id_from_filename && !is_utf8(document.stem)) {
      throw Error(fmt::format("{}: the name is not UTF-8, so it cannot be an id", name));
    }
    if (document.hides_earlier) {
      reading_.note(NoteCode::kLeftOut, name + ": of the files with this name, the last is read");
    }
    if (document.table) return open_table_file(file.path, document, reading_);

    const bool one_of_many = file.in_folder || document.is_member;
    std::unique_ptr<Feed> feed = open_text(std::move(document), reading_);
    // A service may close its pipe without having sent a line.
    if (!feed && !(file.path == "-" && reading_.accepts_plain_lines)) {
      const std::string message = name + ": the file is empty";
      if (!one_of_many) throw Error(message);
      reading_.note(NoteCode::kLeftOut, message);
    }
    return feed;
  }

  const PipeCopies& copies_;
  ReadContext& reading_;
  std::vector<InputFile> files_;
  FilenameIds ids_;
  std::map<std::pair<dev_t, ino_t>, std::size_t> times_named_;
  std::uint64_t stored_bytes_ = 0;
  std::size_t files_opened_ = 0;
  std::optional<Documents> documents_;
  std::unique_ptr<Feed> current_;
  Origin origin_;
};

class FileSource final : public Source {
 public:
  FileSource(std::vector<std::string> paths, InputOptions options)
      : Source(std::move(options)), paths_(std::move(paths)) {}

  std::unique_ptr<Feed> open(ReadContext& reading) override {
    const InputOptions& given = options();
    if (given.id_from_filename && !given.id_column.empty()) {
      throw option_error(
          fmt::format("give {} or {}, not both", option("id"), option("id-from-filename")));
    }
    if (const char c = given.separator.value_or(',');
        c == '"' || is_line_end(c) || (c & 0x80) != 0) {
      throw option_error(
          "the separator must be an ASCII character other than a quote or a line end");
    }
    if (given.max_record_bytes == 0 || given.max_record_bytes > std::size_t{1} << 30) {
      throw option_error(option("max-record-size") + " must be between 1 byte and 1 GB");
    }
    const auto uses = std::count(paths_.begin(), paths_.end(), "-");
    if (uses > 0 && !copies_.contains("-") && (standard_input_uses_ += uses) > 1) {
      throw option_error("standard input can be read only once; save it to a file first");
    }
    return std::make_unique<FilesFeed>(paths_, copies_, reading);
  }

  bool can_reread() const override {
    return std::ranges::none_of(paths_,
                                [&](const std::string& path) { return is_read_once(path); });
  }

  void copy_pipes(const std::function<void()>& on_step) override {
    constexpr std::size_t kStepBytes = 1 << 16;
    std::string buffer(kStepBytes, '\0');
    for (const std::string& path : paths_) {
      if (!is_read_once(path) || (path == "-" && standard_input_uses_++ > 0)) continue;
      FileStream pipe(path, nullptr);
      TemporaryFile& copy = copies_[path];
      for (std::size_t size = 1; size > 0; on_step()) {
        size = pipe.read(buffer.data(), buffer.size());
        copy.append(std::as_bytes(std::span(buffer).first(size)));
      }
    }
  }

 private:
  bool is_read_once(const std::string& path) const {
    std::error_code reported_on_opening;
    return !copies_.contains(path) && (path == "-" || fs::is_other(path, reported_on_opening));
  }

  std::vector<std::string> paths_;
  PipeCopies copies_;
  std::atomic<std::ptrdiff_t> standard_input_uses_ = 0;
};

}  // namespace

Reviews Reviews::from_files(std::vector<std::string> paths, InputOptions options) {
  return Reviews(std::make_shared<FileSource>(std::move(paths), std::move(options)));
}

}  // namespace plaudit
