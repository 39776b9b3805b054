#pragma once

#include "invocation.h"
#include "plaudit/index.h"

namespace plaudit::cli {

/// An index of the call's files. Its folder is gone by the time it is returned, so its room is
/// freed however the process ends. Without --keep, it keeps the columns that would make filters.
Index temporary_index(Invocation& call, const RunOptions& run);

}  // namespace plaudit::cli
