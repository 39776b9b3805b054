#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "plaudit/note.h"

namespace plaudit {

struct Progress {
  std::uint64_t bytes_read = 0;   ///< As stored, so before decompression.
  std::uint64_t bytes_total = 0;  ///< 0 if unknown, as for a pipe.
  std::uint64_t rows = 0;
};

/// How a job runs. Nothing here changes its result. The callbacks are never called concurrently.
struct RunOptions {
  unsigned threads = 0;  ///< 0 uses every available core.
  /// It may take the note as a std::string_view, if it wants only the text.
  std::function<void(NoteKind, const Note&)> on_note;
  /// Called on the calling thread, about ten times a second. Throw from it to cancel the job.
  std::function<void(const Progress&)> on_progress;
};

/// The scanning kernels that this processor can run, fastest first; the last is "plain".
std::vector<std::string> kernel_names();

/// The kernel in use: the fastest, unless the environment variable PLAUDIT_KERNEL names another.
std::string kernel_name();

/// The release, such as "1.2.3".
std::string_view version();

}  // namespace plaudit
