#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace plaudit::index {

/// Stays readable after its name is removed. Safe to share between threads.
class ReadableFile {
 public:
  virtual ~ReadableFile() = default;
  virtual std::uint64_t size() const = 0;
  /// Returns fewer bytes than asked for only at the end of the file.
  virtual std::size_t read(std::uint64_t offset, std::span<std::uint8_t> out) const = 0;
};

class WritableFile {
 public:
  virtual ~WritableFile() = default;
  virtual void append(std::span<const std::uint8_t> bytes) = 0;
  /// Makes the content, but not the name, survive a crash.
  virtual void sync() = 0;
};

/// Every file operation of the index, so that tests can fail each in turn. Failures throw Error.
class Folder {
 public:
  class Lock {
   public:
    virtual ~Lock() = default;
  };

  virtual ~Folder() = default;

  /// As messages give it.
  virtual const std::string& path() const = 0;
  virtual const std::string& real_path() const { return path(); }
  /// Whether the reader of a message could build the index again.
  virtual bool is_users_own() const { return true; }
  std::string path_of(const std::string& name) const {
    return path().ends_with('/') ? path() + name : path() + '/' + name;
  }

  /// Null if there is no such file.
  virtual std::unique_ptr<ReadableFile> open(const std::string& name) const = 0;
  /// Empty if there is no such folder.
  virtual std::vector<std::string> list() const = 0;

  /// Creates the folder if need be; the lock removes it again if it stays empty. Null if another
  /// writer has the lock.
  virtual std::unique_ptr<Lock> try_lock() = 0;
  /// Replaces any file of that name. The new one is open to whom the index's files were when the
  /// lock was taken.
  virtual std::unique_ptr<WritableFile> create(const std::string& name) = 0;
  virtual void rename(const std::string& from, const std::string& to) = 0;
  virtual void remove(const std::string& name) = 0;
  /// Makes the names survive a crash.
  virtual void sync() = 0;
};

/// With a `shown_name`, as for a server's clients, messages give that in place of the path.
std::unique_ptr<Folder> disk_folder(std::string path, std::string shown_name = {});

}  // namespace plaudit::index
