#include "index/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <pthread.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <mutex>
#include <set>
#include <system_error>
#include <utility>

#include "base/messages.h"
#include "index/file_access.h"
#include "index/manifest.h"
#include "plaudit/error.h"

namespace plaudit::index {
namespace {

[[noreturn]] void fail(std::string_view verb, const std::string& path) {
  const std::string cause = std::generic_category().message(errno);
  throw Error(Error::Kind::kSystem, fmt::format("cannot {} {}: {}", verb, path, cause));
}

/// Reads are copies, not mappings, so that a file that shrinks is an error and not a signal.
class DiskFile final : public ReadableFile, public WritableFile {
 public:
  DiskFile(const std::string& real_path, std::string shown_path, int flags, mode_t mode = 0)
      : path_(std::move(shown_path)),
        descriptor_(::open(real_path.c_str(), flags | O_CLOEXEC, mode)) {
    if (descriptor_ < 0) fail((flags & O_CREAT) != 0 ? "create" : "open", path_);
  }
  DiskFile(const DiskFile&) = delete;
  DiskFile& operator=(const DiskFile&) = delete;
  ~DiskFile() override { ::close(descriptor_); }

  std::uint64_t size() const override {
    struct stat status {};
    if (::fstat(descriptor_, &status) != 0) fail("read", path_);
    return status.st_size;
  }

  std::size_t read(std::uint64_t offset, std::span<std::uint8_t> out) const override {
    std::size_t done = 0;
    while (done < out.size()) {
      const ssize_t count = ::pread(descriptor_, &out[done], out.size() - done, offset + done);
      if (count == 0) break;
      if (count < 0 && errno != EINTR) fail("read", path_);
      if (count > 0) done += count;
    }
    return done;
  }

  void append(std::span<const std::uint8_t> bytes) override {
    while (!bytes.empty()) {
      const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
      if (count < 0 && errno != EINTR) fail("write", path_);
      if (count > 0) bytes = bytes.subspan(count);
    }
  }

  void sync() override {
    if (::fsync(descriptor_) != 0) fail("write", path_);
  }

  int descriptor() const { return descriptor_; }

 private:
  std::string path_;
  int descriptor_;
};

constexpr int kAsFolder = O_RDONLY | O_DIRECTORY;

/// Held until the folder is closed, which a killed process does too. A forked child shares what is
/// open, and would keep the lock for as long as it lives, so it gives up its share at once.
class DiskLock final : public Folder::Lock {
 public:
  explicit DiskLock(const std::string& path) : path_(path), folder_(path, path, kAsFolder) {
    [[maybe_unused]] static const int registered =
        ::pthread_atfork([] { mutex.lock(); }, [] { mutex.unlock(); }, leave_all_to_parent);
    const std::lock_guard lock(mutex);
    descriptors.insert(folder_.descriptor());
  }

  ~DiskLock() override {
    const std::lock_guard lock(mutex);
    if (descriptors.erase(folder_.descriptor()) == 0) return;
    if (is_new_) ::rmdir(path_.c_str());     // Fails, as it should, unless it is empty.
    ::flock(folder_.descriptor(), LOCK_UN);  // A child may not have had its turn to run yet.
  }

  bool take(bool folder_is_new) {
    const bool taken = ::flock(folder_.descriptor(), LOCK_EX | LOCK_NB) == 0;
    if (!taken && errno != EWOULDBLOCK) fail("lock", path_);
    is_new_ = taken && folder_is_new;
    return taken;
  }

 private:
  /// The numbers stay in use, since each has an owner that may yet close it.
  static void leave_all_to_parent() {
    for (const int descriptor : std::exchange(descriptors, {})) {
      const int other = ::open("/dev/null", O_RDONLY);
      ::dup2(other, descriptor);
      ::fcntl(descriptor, F_SETFD, FD_CLOEXEC);
      ::close(other);
    }
    mutex.unlock();
  }

  static inline std::mutex mutex;
  static inline std::set<int> descriptors;

  std::string path_;
  DiskFile folder_;
  bool is_new_ = false;
};

class DiskFolder final : public Folder {
 public:
  DiskFolder(std::string path, std::string shown_name)
      : path_(std::move(path)), shown_name_(std::move(shown_name)) {}

  const std::string& path() const override { return is_users_own() ? path_ : shown_name_; }
  const std::string& real_path() const override { return path_; }
  bool is_users_own() const override { return shown_name_.empty(); }

  std::unique_ptr<ReadableFile> open(const std::string& name) const override {
    const std::string path = real_path_of(name);
    if (::access(path.c_str(), F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR)) return nullptr;
    return std::make_unique<DiskFile>(path, path_of(name), O_RDONLY);
  }

  std::vector<std::string> list() const override {
    const std::unique_ptr<DIR, int (*)(DIR*)> folder(::opendir(path_.c_str()), ::closedir);
    if (!folder && (errno == ENOENT || errno == ENOTDIR)) return {};
    if (!folder) fail("open", path());
    std::vector<std::string> names;
    for (;;) {
      errno = 0;
      const dirent* entry = ::readdir(folder.get());
      if (entry == nullptr && errno != 0) fail("read", path());
      if (entry == nullptr) return names;
      const std::string_view name = entry->d_name;
      if (name != "." && name != "..") names.emplace_back(name);
    }
  }

  std::unique_ptr<Lock> try_lock() override {
    const bool created = ::mkdir(path_.c_str(), 0777) == 0;
    if (!created && errno != EEXIST) fail("create the folder", path_);
    auto lock = std::make_unique<DiskLock>(path_);
    if (!lock->take(created)) return nullptr;
    if (created) DiskFile(real_path_of(".."), path_of(".."), kAsFolder).sync();
    manifest_access_ = FileAccess::of(real_path_of(kManifestName));
    data_access_.reset();
    for (const std::string& name : list()) {
      const auto own = file_number(name) ? FileAccess::of(real_path_of(name)) : std::nullopt;
      if (own && (!data_access_ || own->is_stricter_than(*data_access_))) data_access_ = own;
    }
    return lock;
  }

  std::unique_ptr<WritableFile> create(const std::string& name) override {
    // A new file, not the old one emptied, which may be a hard link into a copy of the index.
    remove(name);
    const bool goes_by_manifest = !data_access_ || (manifest_access_ && !file_number(name));
    const std::optional<FileAccess>& access = goes_by_manifest ? manifest_access_ : data_access_;
    auto file = std::make_unique<DiskFile>(real_path_of(name), path_of(name),
                                           O_WRONLY | O_CREAT | O_EXCL, access ? 0600 : 0666);
    if (access && !access->give_to(file->descriptor())) fail("set the mode of", path_of(name));
    return file;
  }

  void rename(const std::string& from, const std::string& to) override {
    if (std::rename(real_path_of(from).c_str(), real_path_of(to).c_str()) != 0) {
      fail("replace", path_of(to));
    }
  }

  void remove(const std::string& name) override {
    if (::unlink(real_path_of(name).c_str()) != 0 && errno != ENOENT) fail("remove", path_of(name));
  }

  void sync() override { DiskFile(path_, path(), kAsFolder).sync(); }

 private:
  std::string real_path_of(const std::string& name) const { return path_ + '/' + name; }

  std::string path_;
  std::string shown_name_;
  std::optional<FileAccess> manifest_access_;
  std::optional<FileAccess> data_access_;  // The strictest of the other files.
};

}  // namespace

std::unique_ptr<Folder> disk_folder(std::string path, std::string shown_name) {
  if (path.empty()) throw option_error("the index's path is empty");
  return std::make_unique<DiskFolder>(std::move(path), std::move(shown_name));
}

}  // namespace plaudit::index
