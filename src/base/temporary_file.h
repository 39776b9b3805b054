#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace plaudit {

/// An unlinked temporary file, which is created by the first append().
class TemporaryFile {
 public:
  TemporaryFile() = default;
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  std::uint64_t size() const { return size_; }
  void append(std::span<const std::byte> bytes);
  void read(std::uint64_t offset, std::span<std::byte> bytes) const;
  /// A path that opens the file at its start, for as long as this object lives.
  std::string path() const;

 private:
  int descriptor_ = -1;
  std::uint64_t size_ = 0;
};

/// A new folder that only this user can enter. It goes with the object, and so does all in it.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace plaudit
