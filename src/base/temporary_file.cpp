#include "base/temporary_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <system_error>

#include "plaudit/error.h"

namespace plaudit {
namespace {

std::string temporary_folder() {
  const char* folder = std::getenv("TMPDIR");
  // Unlike /tmp, this is on disk on systems that keep /tmp in memory.
  return folder != nullptr && *folder != '\0' ? folder : "/var/tmp";
}

std::string temporary_name_pattern() { return temporary_folder() + "/plaudit-XXXXXX"; }

[[noreturn]] void fail(int code) {
  throw Error(Error::Kind::kSystem,
              fmt::format("cannot use a temporary file in {}: {}; set TMPDIR to another folder",
                          temporary_folder(), std::generic_category().message(code)));
}

/// How many bytes a read or write moved.
std::size_t moved(ssize_t result) {
  if (result > 0) return result;
  if (result == 0) fail(EIO);
  if (errno != EINTR) fail(errno);
  return 0;
}

}  // namespace

TemporaryFile::~TemporaryFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

void TemporaryFile::append(std::span<const std::byte> bytes) {
  if (descriptor_ < 0) {
    std::string path = temporary_name_pattern();
    descriptor_ = mkostemp(path.data(), O_CLOEXEC);
    if (descriptor_ < 0) fail(errno);
    unlink(path.c_str());
  }
  for (std::size_t done = 0; done < bytes.size();) {
    done += moved(pwrite(descriptor_, &bytes[done], bytes.size() - done, size_ + done));
  }
  size_ += bytes.size();
}

void TemporaryFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    done += moved(pread(descriptor_, &bytes[done], bytes.size() - done, offset + done));
  }
}

std::string TemporaryFile::path() const {
  lseek(descriptor_, 0, SEEK_SET);  // On some systems, opening /dev/fd shares the position.
  return fmt::format("/dev/fd/{}", descriptor_);
}

TemporaryFolder::TemporaryFolder() : path_(temporary_name_pattern()) {
  if (mkdtemp(path_.data()) == nullptr) fail(errno);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace plaudit
