#include "output/output.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <system_error>

#include "common_flags.h"
#include "output/replacement.h"
#include "plaudit/error.h"

namespace plaudit::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kBufferBytes = 64 << 10;

using Status = std::optional<struct stat>;

Status status_of(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 ? Status(status) : std::nullopt;
}

Status status_of(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? Status(status) : std::nullopt;
}

bool same_file(const Status& left, const Status& right) {
  return left && right && left->st_dev == right->st_dev && left->st_ino == right->st_ino;
}

Error write_error(std::string_view name, int code) {
  return Error(fmt::format("cannot write to {}: {}", name, std::generic_category().message(code)));
}

/// Every path that the command might read.
std::vector<std::string> inputs_of(const Invocation& call) {
  std::vector<std::string> paths = call.operands();
  if (paths.empty()) paths.emplace_back("-");
  for (const Flag* flag : call.command().flags()) {
    if (flag->type() != Flag::Type::kFile || flag->name == kOutputFlag.name) continue;
    for (std::string& path : call.texts(*flag)) paths.push_back(std::move(path));
  }
  return paths;
}

bool is_inside(const std::string& path, const Status& folder) {
  std::error_code ignored;
  for (fs::path at = fs::canonical(path, ignored); at.has_relative_path();) {
    at = at.parent_path();
    if (same_file(status_of(at), folder)) return true;
  }
  return false;
}

/// `path` is empty for standard output, which the shell may have pointed at an input.
void refuse_an_input(const Invocation& call, const std::string& path, const Status& output) {
  if (!output || !S_ISREG(output->st_mode)) return;
  for (const std::string& input : inputs_of(call)) {
    const Status status = input == "-" ? status_of(STDIN_FILENO) : status_of(input);
    if (same_file(status, output) ||
        (status && S_ISDIR(status->st_mode) && is_inside(path, status))) {
      throw Error(fmt::format("{} is also an input; write the result somewhere else",
                              path.empty() ? "standard output" : path));
    }
  }
}

}  // namespace

Output::Output(Console& console)
    : console_(console), descriptor_(STDOUT_FILENO), is_terminal_(isatty(descriptor_) != 0) {}

Output::Output(Invocation& call) : console_(call.console()), descriptor_(STDOUT_FILENO) {
  const std::string path = call.text(kOutputFlag).value_or("-");
  if (path.empty()) throw Error("-o needs the name of a file");
  if (path == "-") {
    refuse_an_input(call, "", status_of(descriptor_));
  } else {
    refuse_an_input(call, path, status_of(path));
    open(path);
  }
  is_terminal_ = isatty(descriptor_) != 0;
}

void Output::open(const std::string& path) {
  name_ = path;
  const Status status = status_of(path);
  // As with /dev/stdout: opening it again would lose the shell's place in the file.
  for (const int standard : {STDOUT_FILENO, STDERR_FILENO}) {
    descriptor_ = standard;
    if (same_file(status, status_of(standard))) return;
  }
  if (status && !S_ISREG(status->st_mode)) {
    descriptor_ = ::open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor_ < 0) throw write_error(name_, errno);
    owns_descriptor_ = true;
    return;
  }
  try {
    replacement_ = std::make_unique<Replacement>(path);
    descriptor_ = replacement_->descriptor();
  } catch (const std::system_error& error) {
    throw write_error(name_, error.code().value());
  }
}

Output::~Output() {
  if (owns_descriptor_) close(descriptor_);
}

bool Output::has_color() const {
  const char* no_color = std::getenv("NO_COLOR");
  return is_terminal_ && is_ansi_terminal(descriptor_) &&
         (no_color == nullptr || *no_color == '\0');
}

std::size_t Output::width() const {
  return is_terminal_ ? terminal_width(descriptor_) : TextOutput::width();
}

void Output::write(std::string_view bytes) {
  if (buffer_.size() + bytes.size() > kBufferBytes) flush();
  if (bytes.size() >= kBufferBytes) {
    write_through(bytes);
  } else {
    buffer_ += bytes;
  }
}

void Output::flush() {
  if (!buffer_.empty()) write_through(buffer_);
  buffer_.clear();
}

void Output::write_through(std::string_view bytes) {
  const auto hidden = is_terminal_ ? console_.hide_progress() : std::unique_lock<std::mutex>();
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (errno == EPIPE) {
      throw ClosedPipe();
    } else if (errno == EAGAIN) {  // Some parent processes leave their pipes non-blocking.
      pollfd writable{.fd = descriptor_, .events = POLLOUT};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      throw write_error(name_, errno);
    }
  }
}

void Output::commit() {
  // The work is done, and a program further down a pipe may be about to use the terminal.
  console_.hide_progress().unlock();
  flush();
  try {
    if (replacement_) replacement_->commit();
  } catch (const std::system_error& error) {
    throw write_error(name_, error.code().value());
  }
}

}  // namespace plaudit::cli
