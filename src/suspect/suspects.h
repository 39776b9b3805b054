#pragma once

#include <functional>
#include <memory>

#include "plaudit/suspects.h"
#include "select/filter.h"
#include "suspect/copies.h"

namespace plaudit {

/// What a Suspect says of a row, in little room.
struct SuspectMark {
  std::uint32_t like = 0;
  std::uint8_t reason_bits = 0;

  std::vector<SuspectReason> reasons() const;
};

/// For leaving_out(). Selections of the same reviews can share it, and so share the work. Once the
/// rows are found, `marks` has an item for each. It may be null, and must otherwise outlive them.
std::shared_ptr<LeftOutRows> suspect_rows(const Reviews& reviews, const SuspectOptions& options,
                                          std::vector<SuspectMark>* marks = nullptr);

/// One machine's part in finding copies. Calls `visit(suspect, sketch)` in order, for each review
/// that is long enough to be one. The suspect has no reason yet.
void for_each_sketch(const Reviews& reviews,
                     const std::function<void(const Suspect&, const Sketch&)>& visit,
                     const RunOptions& run);

}  // namespace plaudit
