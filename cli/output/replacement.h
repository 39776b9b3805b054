#pragma once

#include <filesystem>
#include <string>

namespace plaudit::cli {

/// A new file that takes a path's place, all at once, at commit(). Until then it has a hidden name
/// in the same folder, and is removed if the object is destroyed or a signal ends the process.
/// One can exist at a time. Failures throw std::system_error.
class Replacement {
 public:
  /// A symbolic link is followed and kept. An existing file's permissions and owner carry over.
  explicit Replacement(const std::filesystem::path& path);
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement();

  int descriptor() const { return descriptor_; }
  void commit();

 private:
  std::filesystem::path target_;
  std::string temporary_;
  int descriptor_ = -1;
};

}  // namespace plaudit::cli
