#pragma once

#include <functional>
#include <string_view>

#include "plaudit/reviews.h"
#include "plaudit/run.h"
#include "plaudit/scorer.h"

namespace plaudit::cli {

/// What stands in for the files and the standard streams when a command answers a request. The
/// server runs the commands themselves, so its answers cannot drift from theirs.
struct Served {
  Reviews reviews;  ///< With the request's selection.
  Scorer scorer;
  RunOptions run;
  std::function<void(std::string_view)> write;
};

}  // namespace plaudit::cli
