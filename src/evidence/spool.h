#pragma once

#include "base/temporary_file.h"
#include "engine/scan.h"
#include "plaudit/reviews.h"
#include "plaudit/run.h"
#include "plaudit/selection.h"

namespace plaudit {

/// A copy of reviews that can be read only once, for a job of several passes. It is a temporary
/// file with no name, so nothing is left behind however the process ends.
class Spool {
 public:
  /// Copies the reviews that a scan with this request is given. The same attributes then find the
  /// same cells. A date must be the first of them.
  Spool(const Reviews& reviews, ScanRequest request, const RunOptions& run);

  /// The same ids, dates and row numbers. A review's texts under one heading are joined by line
  /// breaks, which read alike. Call it for each pass.
  Reviews reviews() const;

 private:
  TemporaryFile file_;
  Selection selection_;
};

}  // namespace plaudit
