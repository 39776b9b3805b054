#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "index/bytes.h"
#include "index/folder.h"

namespace plaudit::index {

/// Tests and fuzz targets ignore checksums, to reach the code behind them with damaged bytes.
enum class Checksums { kVerify, kIgnore };

/// Reads and verifies the extents of one file. Safe to share between threads.
class ExtentReader {
 public:
  ExtentReader(const Folder& folder, const std::string& name, Checksums checksums);

  const std::string& path() const { return path_; }
  std::uint64_t size() const { return size_; }

  /// The result lives in `buffer`.
  ByteReader read(const Extent& extent, Bytes& buffer) const;
  ByteReader read_unverified(std::uint64_t offset, std::uint64_t size, Bytes& buffer) const;
  /// A whole file that ends in the checksum of the rest, without that.
  ByteReader read_sealed(Bytes& buffer) const;
  /// The checksum that such a file ends in.
  std::uint32_t seal() const;

 private:
  void verify(ByteSpan bytes, std::uint32_t expected) const;

  std::string path_;
  std::unique_ptr<ReadableFile> file_;
  std::uint64_t size_ = 0;
  Checksums checksums_;
};

/// Writes extents one after another.
class ExtentWriter {
 public:
  explicit ExtentWriter(std::unique_ptr<WritableFile> file) : file_(std::move(file)) {}

  Extent write(ByteSpan bytes);
  /// Writes what is pending, and syncs.
  void finish();

 private:
  std::unique_ptr<WritableFile> file_;
  Bytes pending_;
  std::uint64_t size_ = 0;
};

}  // namespace plaudit::index
