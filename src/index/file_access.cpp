#include "index/file_access.h"

#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <bit>

namespace plaudit::index {
namespace {

constexpr const char* kAclAttribute = "system.posix_acl_access";
constexpr mode_t kPermissions = S_IRWXU | S_IRWXG | S_IRWXO;

}  // namespace

std::optional<FileAccess> FileAccess::of(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  const auto read_acl = [&](std::string& acl) {
    acl.resize(
        std::max<ssize_t>(::getxattr(path.c_str(), kAclAttribute, acl.data(), acl.size()), 0));
  };
  FileAccess access{status.st_mode & kPermissions, status.st_uid, status.st_gid};
  read_acl(access.acl);  // With no room, this only asks for the size.
  if (!access.acl.empty()) read_acl(access.acl);
  return access;
}

bool FileAccess::is_stricter_than(const FileAccess& other) const {
  return std::popcount(mode) < std::popcount(other.mode);
}

bool FileAccess::give_to(int descriptor) const {
  // Only root can give a file away, and others can give it only to a group of their own.
  const bool has_group = ::fchown(descriptor, owner, group) == 0 ||
                         ::fchown(descriptor, static_cast<uid_t>(-1), group) == 0;
  if (has_group && !acl.empty()) {
    return ::fsetxattr(descriptor, kAclAttribute, acl.data(), acl.size(), 0) == 0;
  }
  ::fremovexattr(descriptor, kAclAttribute);  // The folder may hand one down.
  // The writer's group is let do only what everyone could.
  const mode_t wanted = has_group ? mode : (mode & ~S_IRWXG) | (mode & S_IRWXO) << 3;
  // A drive with no modes of its own may refuse, and then gives all its files the same.
  struct stat status {};
  return ::fchmod(descriptor, wanted) == 0 ||
         (::fstat(descriptor, &status) == 0 && (status.st_mode & kPermissions & ~mode) == 0);
}

}  // namespace plaudit::index
