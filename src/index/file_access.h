#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

namespace plaudit::index {

/// Who may use a file. A write replaces an index's files, and must not undo a chmod or a chown.
struct FileAccess {
  mode_t mode = 0;
  uid_t owner = 0;
  gid_t group = 0;
  std::string acl;  ///< As Linux stores it; empty for none.

  /// Unset if there is no such file.
  static std::optional<FileAccess> of(const std::string& path);

  bool is_stricter_than(const FileAccess& other) const;

  /// Goes as far as this user may, and never opens the file to more users. Returns false, with
  /// errno set, if it cannot make sure of that.
  bool give_to(int descriptor) const;
};

}  // namespace plaudit::index
