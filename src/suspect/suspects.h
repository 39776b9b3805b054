#pragma once

#include <functional>
#include <memory>

#include "plaudit/suspects.h"
#include "select/filter.h"
#include "suspect/copies.h"

namespace plaudit {

/// For leaving_out(). Selections of the same reviews can share it, and so share the work.
std::shared_ptr<LeftOutRows> suspect_rows(const Reviews& reviews, const SuspectOptions& options);

/// One machine's part in finding copies. Calls `visit(suspect, sketch)` in order, for each review
/// that is long enough to be one. The suspect has no reason yet.
void for_each_sketch(const Reviews& reviews,
                     const std::function<void(const Suspect&, const Sketch&)>& visit,
                     const RunOptions& run);

}  // namespace plaudit
