#include "output/replacement.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <tuple>

namespace plaudit::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::array kEndingSignals{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

std::atomic<const char*> unfinished_path = nullptr;

void remove_and_end(int signal) {
  if (const char* path = unfinished_path) unlink(path);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// Leaves alone a signal that is ignored, as under nohup, or that the host program handles.
void swap_handlers(void (*from)(int), void (*to)(int)) {
  for (const int signal : kEndingSignals) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == from) {
      std::signal(signal, to);
    }
  }
}

void check(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
}

/// Unlike fs::canonical(), also follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
  constexpr int kMaxLinks = 40;
  for (int links = 0; fs::is_symlink(path); ++links) {
    if (links == kMaxLinks) throw std::system_error(ELOOP, std::generic_category());
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

mode_t new_file_mode() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

}  // namespace

Replacement::Replacement(const fs::path& path)
    : target_(follow_links(path)), temporary_(target_.parent_path() / ".plaudit-XXXXXX") {
  struct stat old {};
  const bool exists = stat(target_.c_str(), &old) == 0;
  // Renaming would get round the protection of a read-only file.
  if (exists) check(access(target_.c_str(), W_OK));

  descriptor_ = mkostemp(temporary_.data(), O_CLOEXEC);
  check(descriptor_);
  unfinished_path = temporary_.c_str();
  swap_handlers(SIG_DFL, remove_and_end);

  // Not every user may give a file away, and not every file system has owners and permissions.
  if (exists && fchown(descriptor_, old.st_uid, old.st_gid) != 0) {
    std::ignore = fchown(descriptor_, static_cast<uid_t>(-1), old.st_gid);
  }
  fchmod(descriptor_, exists ? old.st_mode & 0777 : new_file_mode());
}

Replacement::~Replacement() {
  if (unfinished_path != nullptr) unlink(temporary_.c_str());
  unfinished_path = nullptr;
  swap_handlers(remove_and_end, SIG_DFL);
  close(descriptor_);
}

void Replacement::commit() {
  // Some file systems report a full disk only now.
  check(fsync(descriptor_));
  fs::rename(temporary_, target_);
  unfinished_path = nullptr;
}

}  // namespace plaudit::cli
